package sema

// funcState is what only the checker needs of a function.
type funcState struct{}
