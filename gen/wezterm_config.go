package gen

import (
	"os"

	"aw/gen/internal/marks"
	"aw/gen/internal/wezconfig"
)

// Marks are the two comment lines between which aw keeps its lines in a user's file.
type Marks = marks.Pair

// WezTermModuleFile is where a config's block looks for the output of WezTerm.
func WezTermModuleFile(home string) string { return wezconfig.User{Home: home}.ModuleFile() }

// WezTermConfigFiles lists where WezTerm looks for its config. It reads the first that exists.
func WezTermConfigFiles(home string, getenv func(string) string) []string {
	return wezconfig.User{Home: home, Getenv: getenv}.ConfigFiles()
}

// WezTermInstall puts a config between aw's header and footer, in place of any block that it has.
// For "" it returns a new config.
func WezTermInstall(config string) (string, error) { return wezconfig.Install(config) }

// WezTermUninstall undoes WezTermInstall and WezTermAppend. It returns "" for a config that they made from nothing.
// The caller then removes the file, which would hide any other config.
func WezTermUninstall(config string) (string, error) { return wezconfig.Uninstall(config) }

// WezTermAppend returns what to append to a config so that it loads WezTermModuleFile, or "" if it does already.
// If this config hides another from WezTerm, the text loads that one, and hidden names it.
// It reads that file and those that the config requires.
func WezTermAppend(config, home string, getenv func(string) string) (text, hidden string, err error) {
	return wezconfig.User{Home: home, Getenv: getenv}.Append(config)
}

// WezTermAppendTo adds aw to the config that a shell has redirected output to, and saves the module.
// The report tells the user what was done. If out is no config, nothing happens and the report is "".
func WezTermAppendTo(out *os.File, module, home string, getenv func(string) string) (report string, err error) {
	return wezconfig.User{Home: home, Getenv: getenv}.AppendTo(out, module)
}

// WezTermBar reads a config and the modules that it requires, without running them. switches has each name that
// they set to true or false, such as enable_tab_bar. drawsStates says that their tab titles fetch aw's variables from the mux.
func WezTermBar(config, home string, getenv func(string) string) (switches map[string]bool, drawsStates bool) {
	bar := wezconfig.User{Home: home, Getenv: getenv}.ReadBar(config)
	return bar.Switches, bar.DrawsStates
}
