package cases

import (
	"errors"
	"flag"
	"fmt"
	"os"
)

// Exit ends a checking command: with status 2 if it could not work, and 1 if it found something.
func Exit(command string, found bool, err error) {
	switch {
	case errors.Is(err, flag.ErrHelp):
	case err != nil:
		fmt.Fprintln(os.Stderr, command+":", err)
		os.Exit(2)
	case found:
		os.Exit(1)
	}
	os.Exit(0)
}
