version: "2"
linters:
  default: standard
  settings:
    errcheck:
      # These record a message, and return it only so that a hint can be chained on.
      exclude-functions:
        - (*github.com/hlslpipe/hlslpipe/internal/diag.Log).Add
        - (*github.com/hlslpipe/hlslpipe/internal/diag.Log).Errorf
        - (*github.com/hlslpipe/hlslpipe/internal/diag.Log).Warnf
        - (*github.com/hlslpipe/hlslpipe/internal/diag.Message).Help
        - (*github.com/hlslpipe/hlslpipe/internal/front/preprocess.preprocessor).abort
        - (*github.com/hlslpipe/hlslpipe/internal/front/preprocess.preprocessor).warnf
        - (*github.com/hlslpipe/hlslpipe/internal/front/sema.effectChecker).errorf
        - (*github.com/hlslpipe/hlslpipe/internal/front/syntax.parser).fail
        - (*github.com/hlslpipe/hlslpipe/internal/front/syntax.parser).unexpected
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
run:
  build-tags: [browser]
