//go:build !linux

package cli

func useHugePages() {}

func reserveHugePages() {}
