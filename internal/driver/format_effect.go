package driver

import "github.com/hlslpipe/hlslpipe/internal/effect"

func effectFormat() format {
	return format{read: effect.Read, validate: effect.Validate, write: effect.Write, listing: effect.Listing}
}
