package cli

// fileUses records the files of one run, so that no output takes the place of an input or of another output.
type fileUses struct {
	// source is the name of the main input, and read has those of all inputs.
	source  string
	read    []string
	written []file
}

// claim records an output's file, unless the run has another use for it.
func (e *Env) claim(o output, f file) error {
	if err := e.uses.addOutput(f); err != nil {
		return err
	}
	if f.info == nil {
		return nil
	}
	for _, name := range e.uses.read {
		isSource := name == e.uses.source
		switch {
		case (isSource && o.editsSource) || !f.is(e.locate(name)):
		case isSource:
			return usagef("the output %s is the source file", o.name)
		default:
			return usagef("the output %s is the input %s", o.name, name)
		}
	}
	if e.uses.source == stdinName && !o.editsSource && f.isOpenAs(e.Stdin) {
		return usagef("the output %s is the source file", o.name)
	}
	return nil
}

func (u *fileUses) addOutput(f file) error {
	for _, other := range u.written {
		if f.is(other) {
			return usagef("the outputs %s and %s are one file", other.name, f.name)
		}
	}
	u.written = append(u.written, f)
	return nil
}

// replacedFiles returns the files that outputs of these names replace, and refuses two that are one.
func (e *Env) replacedFiles(names []string) ([]file, error) {
	var uses fileUses
	for _, name := range names {
		if isStdout(name) {
			continue
		}
		if f := e.locate(name); f.isReplaceable() {
			if err := uses.addOutput(f); err != nil {
				return nil, err
			}
		}
	}
	return uses.written, nil
}

// batchPlan is what the rows of a batch mean to write. It is made before any row runs, so that
// which rows are refused does not depend on their timing.
type batchPlan struct {
	rows    []row
	writers fileTable
	// sources has the files that rows name as inputs.
	sources []fileEntry
	// refusals has, by row, why it must not run.
	refusals map[int]error
}

func (p *batchPlan) addOutput(index int, f file) {
	first, taken := p.writers.find(f)
	if !taken {
		p.writers.add(f, index)
		return
	}
	const format = "the output %s is also that of the row in line %d"
	p.refuse(index, usagef(format, f.name, p.rows[first].pos.Line))
	p.refuse(first, usagef(format, f.name, p.rows[index].pos.Line))
}

func (p *batchPlan) refuse(index int, reason error) {
	if p.refusals[index] == nil {
		p.refusals[index] = reason
	}
}

// spareSources refuses each row that would replace the source of another.
func (p *batchPlan) spareSources() {
	for _, s := range p.sources {
		if writer, ok := p.writers.find(s.file); ok && writer != s.row {
			p.refuse(writer, usagef("the output %s is an input of the row in line %d", s.file.name, p.rows[s.row].pos.Line))
		}
	}
}

// checkIncludes refuses a row that has read what another writes, which may or may not have been there yet.
func (p *batchPlan) checkIncludes(e *Env) error {
	for _, name := range e.uses.read {
		writer, ok := p.writers.find(e.locate(name))
		if ok && writer != e.rowIndex && p.refusals[writer] == nil {
			return usagef("the input %s is an output of the row in line %d", name, p.rows[writer].pos.Line)
		}
	}
	return nil
}
