package diag

// aborted is the panic of [Abort].
type aborted struct{ error }

// Abort unwinds to the nearest [Catch]. It spares a recursive reader a check after every call.
func Abort(err error) { panic(aborted{err}) }

// Abortf is [Abort] with a message that has no number.
func Abortf(pos Pos, format string, args ...any) { Abort(Errorf(NoCode, pos, format, args...)) }

// Check aborts if there is an error.
func Check(err error) {
	if err != nil {
		Abort(err)
	}
}

// Must returns v, or aborts if there is an error.
func Must[T any](v T, err error) T {
	Check(err)
	return v
}

// Catch, when deferred, stores the error of an [Abort]. Other panics go on.
func Catch(err *error) {
	switch cause := recover().(type) {
	case nil:
	case aborted:
		*err = cause.error
	default:
		panic(cause)
	}
}
