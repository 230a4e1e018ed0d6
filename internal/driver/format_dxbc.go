package driver

func dxbcFormat() format { return format{} }
