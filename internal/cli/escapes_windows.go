package cli

import (
	"io"
	"os"

	"github.com/mattn/go-isatty"
	"golang.org/x/sys/windows"
)

// understandsEscapes reports whether a terminal takes ANSI escape sequences. A console must be asked to.
func understandsEscapes(w io.Writer) bool {
	f, ok := w.(*os.File)
	if !ok || isatty.IsCygwinTerminal(f.Fd()) {
		return true
	}
	var mode uint32
	console := windows.Handle(f.Fd())
	return windows.GetConsoleMode(console, &mode) == nil &&
		windows.SetConsoleMode(console, mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil
}
