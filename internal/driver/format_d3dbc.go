package driver

func d3dbcFormat() format { return format{} }
