package tmux

import (
	"regexp"
	"strings"
)

// treeFlag makes choose-tree draw with the glue's format, which has the glyphs.
const treeFlag = `-F "#{E:@aw_tree}"`

// dressTree adds the glyphs to choose-tree, or takes them out. An alias serves the commands that are typed or bound
// from now on, where a format of the user's own comes later and wins. The keys that are already bound are bound again.
func (s *Server) dressTree(wanted bool) error {
	listing, err := s.Run("list-keys")
	if err != nil {
		return err
	}
	var commands script
	commands.add("set-option", "-su", "command-alias[1338]")
	if _, err := s.runScript(&commands); err != nil {
		return err
	}
	commands.Reset()
	plainTree := regexp.MustCompile(`^choose-tree( -[GNrsw Z-]*)?$`)
	for _, k := range parseKeys(listing) {
		command := strings.Replace(k.command, " "+treeFlag, "", 1)
		if !plainTree.MatchString(command) || wanted == (command != k.command) {
			continue
		}
		if wanted {
			command += " " + treeFlag
		}
		s.rebind(&commands, k, command)
	}
	if wanted {
		commands.add("set-option", "-s", "command-alias[1338]", "choose-tree=choose-tree "+treeFlag)
	}
	if commands.Len() > 0 {
		_, err = s.runScript(&commands)
	}
	return err
}
