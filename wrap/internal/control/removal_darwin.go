package control

import "github.com/fsnotify/fsnotify"

// awaitRemoval returns when the name's file has changed. It stands for the socket too, which macOS cannot watch.
func awaitRemoval(_, nameFile string) error {
	files, err := fsnotify.NewWatcher()
	if err != nil {
		return err
	}
	defer files.Close()
	if err = files.Add(nameFile); err == nil {
		select {
		case <-files.Events:
		case err = <-files.Errors:
		}
	}
	return err
}
