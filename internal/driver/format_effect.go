package driver

func effectFormat() format { return format{} }
