package irtext

import (
	"encoding/hex"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/hlslpipe/hlslpipe/ir"
)

// recordField is a tagged field of a record, or of one embedded in it.
type recordField struct {
	key        string
	index      []int
	hex, block bool
}

// recordTypes caches the fields of each record type.
type recordTypes map[reflect.Type][]recordField

func (r recordTypes) fields(t reflect.Type) []recordField {
	fields, ok := r[t]
	if ok {
		return fields
	}
	for i := range t.NumField() {
		f := t.Field(i)
		if tag := f.Tag.Get("ir"); tag != "" {
			options := strings.Split(tag, ",")
			fields = append(fields, recordField{options[0], f.Index, slices.Contains(options[1:], "hex"), slices.Contains(options[1:], "block")})
		} else if f.Anonymous && f.Type.Kind() == reflect.Struct {
			for _, inner := range r.fields(f.Type) {
				inner.index = append([]int{i}, inner.index...)
				fields = append(fields, inner)
			}
		}
	}
	r[t] = fields
	return fields
}

// record returns the addressable struct that p points to.
func record[T any](p *T) reflect.Value { return reflect.ValueOf(p).Elem() }

func isIRType(t reflect.Type) bool { return t == reflect.TypeFor[*ir.Type]() }

func isBytes(t reflect.Type) bool { return t == reflect.TypeFor[[]byte]() }

func isRecord(t reflect.Type) bool {
	return t.Kind() == reflect.Struct || t.Kind() == reflect.Pointer && !isIRType(t) && isRecord(t.Elem())
}

func isRecordList(t reflect.Type) bool { return t.Kind() == reflect.Slice && isRecord(t.Elem()) }

func isList(t reflect.Type) bool {
	return (t.Kind() == reflect.Slice || t.Kind() == reflect.Array) && !isBytes(t)
}

func enumNames(t reflect.Type) []string {
	if e, ok := reflect.TypeAssert[ir.Enum](reflect.Zero(t)); ok {
		return e.Names()
	}
	return nil
}

// isOmitted reports whether a field prints as nothing.
func isOmitted(v reflect.Value) bool {
	switch v.Kind() {
	case reflect.Slice:
		return v.Len() == 0
	case reflect.Float32, reflect.Float64:
		return math.Float64bits(v.Float()) == 0 // -0 is printed
	case reflect.Struct:
		for i := range v.NumField() {
			if !isOmitted(v.Field(i)) {
				return false
			}
		}
		return true
	}
	return v.IsZero()
}

// inlineRecord prints the fields on the current line, with a blank before each but the first,
// which gets lead.
func (p *printer) inlineRecord(v reflect.Value, lead string) {
	for _, f := range p.records.fields(v.Type()) {
		f.block = false
		p.eachEntry(v, f, func(entry reflect.Value) {
			p.put(lead)
			p.entry(f, entry, 0)
			lead = " "
		})
	}
}

// fieldLines prints a line for each entry of a field.
func (p *printer) fieldLines(v reflect.Value, f recordField, depth int) {
	p.eachEntry(v, f, func(entry reflect.Value) {
		p.indent(depth)
		p.entry(f, entry, depth)
		p.put("\n")
	})
}

// eachEntry calls emit for a field that is set, or for each record that it lists.
func (p *printer) eachEntry(v reflect.Value, f recordField, emit func(reflect.Value)) {
	switch field := v.FieldByIndex(f.index); {
	case isOmitted(field):
	case isRecordList(field.Type()):
		for i := range field.Len() {
			emit(field.Index(i))
		}
	default:
		emit(field)
	}
}

func (p *printer) entry(f recordField, v reflect.Value, depth int) {
	p.put(f.key)
	switch {
	case v.Kind() == reflect.Bool:
	case f.block && isRecord(v.Type()):
		v = reflect.Indirect(v)
		p.put(" {\n")
		for _, inner := range p.records.fields(v.Type()) {
			p.fieldLines(v, inner, depth+1)
		}
		p.indent(depth)
		p.put("}")
	default:
		p.put("(")
		p.fieldValue(f, v)
		p.put(")")
	}
}

func (p *printer) fieldValue(f recordField, v reflect.Value) {
	switch t := v.Type(); {
	case isIRType(t):
		p.typ(v.Interface().(*ir.Type))
	case isBytes(t):
		p.out = append(hex.AppendEncode(append(p.out, '"'), v.Bytes()), '"')
	case t.Kind() == reflect.Pointer:
		p.fieldValue(f, v.Elem())
	case t.Kind() == reflect.Struct:
		p.inlineRecord(v, "")
	case isList(t):
		nested := isList(t.Elem()) || isRecord(t.Elem())
		for i := range v.Len() {
			p.separate(i)
			p.putIf(nested, "(")
			p.fieldValue(f, v.Index(i))
			p.putIf(nested, ")")
		}
	case t.Kind() == reflect.String:
		p.out = appendName(p.out, v.String())
	case t.Kind() == reflect.Bool:
		p.out = strconv.AppendBool(p.out, v.Bool())
	case v.CanFloat():
		p.out = strconv.AppendFloat(p.out, v.Float(), 'g', -1, t.Bits())
	case v.CanInt():
		p.out = strconv.AppendInt(p.out, v.Int(), 10)
	default:
		p.unsigned(f, v)
	}
}

func (p *printer) unsigned(f recordField, v reflect.Value) {
	switch n, names := v.Uint(), enumNames(v.Type()); {
	case n < uint64(len(names)) && names[n] != "":
		p.put(names[n])
	case f.hex:
		p.out = strconv.AppendUint(append(p.out, "0x"...), n, 16)
	default:
		p.out = strconv.AppendUint(p.out, n, 10)
	}
}

// inlineRecord reads fields for as long as a word follows.
func (p *parser) inlineRecord(v reflect.Value) {
	for isWordChar(p.peek()) {
		p.entry(v)
	}
}

// entry reads one key and its value into the record v.
func (p *parser) entry(v reflect.Value) {
	p.enter()
	defer p.leave()
	pos, key := p.pos(), p.word("a key")
	fields := p.records.fields(v.Type())
	i := slices.IndexFunc(fields, func(f recordField) bool { return f.key == key })
	if i < 0 {
		var keys []string
		for _, f := range fields {
			keys = append(keys, f.key)
		}
		p.unknown(pos, "key", key, keys)
	}
	field := v.FieldByIndex(fields[i].index)
	if isRecordList(field.Type()) {
		field = p.grow(field)
	} else if !field.IsZero() {
		p.failAt(pos, "%q is given twice", key)
	}
	switch {
	case field.Kind() == reflect.Bool:
		field.SetBool(true)
	case isRecord(field.Type()) && p.accept('{'):
		field = allocate(field)
		for p.skipLines(); !p.accept('}'); p.skipLines() {
			p.entry(field)
		}
	default:
		p.expect('(')
		p.fieldValue(field)
		p.expect(')')
	}
}

// grow appends a zero element to a slice and returns it.
func (p *parser) grow(slice reflect.Value) reflect.Value {
	p.meter.Keep(int(slice.Type().Elem().Size()), p.pos())
	slice.Set(reflect.Append(slice, reflect.Zero(slice.Type().Elem())))
	return slice.Index(slice.Len() - 1)
}

// allocate returns v, or for a pointer a new value that it points to.
func allocate(v reflect.Value) reflect.Value {
	if v.Kind() != reflect.Pointer {
		return v
	}
	v.Set(reflect.New(v.Type().Elem()))
	return v.Elem()
}

func (p *parser) fieldValue(v reflect.Value) {
	switch pos, t := p.pos(), v.Type(); {
	case isIRType(t):
		v.Set(reflect.ValueOf(p.typ()))
	case isBytes(t):
		data, err := hex.DecodeString(p.str("hexadecimal bytes"))
		if err != nil {
			p.failAt(pos, "malformed hexadecimal bytes")
		}
		v.SetBytes(data)
	case t.Kind() == reflect.Pointer:
		p.fieldValue(allocate(v))
	case t.Kind() == reflect.Struct:
		p.inlineRecord(v)
	case isList(t):
		p.fieldList(v)
	case t.Kind() == reflect.String:
		v.SetString(p.str("a string"))
	default:
		p.fieldScalar(v)
	}
}

func (p *parser) fieldList(v reflect.Value) {
	nested := isList(v.Type().Elem()) || isRecord(v.Type().Elem())
	for i := 0; p.peek() != ')' && (i == 0 || p.accept(',')); i++ {
		var element reflect.Value
		switch {
		case v.Kind() == reflect.Slice:
			element = p.grow(v)
		case i < v.Len():
			element = v.Index(i)
		default:
			p.failAt(p.pos(), "at most %d values fit here", v.Len())
		}
		if nested {
			p.expect('(')
		}
		p.fieldValue(element)
		if nested {
			p.expect(')')
		}
	}
}

// baseOf keeps strconv from taking a leading zero for octal.
func baseOf(text string) int {
	if strings.Contains(strings.ToLower(text), "0x") {
		return 0
	}
	return 10
}

func (p *parser) fieldScalar(v reflect.Value) {
	pos, text := p.pos(), p.token("a value")
	var err error
	switch {
	case v.Kind() == reflect.Bool:
		var b bool
		b, err = strconv.ParseBool(text)
		v.SetBool(b)
	case v.CanFloat():
		var x float64
		x, err = strconv.ParseFloat(text, v.Type().Bits())
		v.SetFloat(x)
	case v.CanInt():
		var n int64
		n, err = strconv.ParseInt(text, baseOf(text), v.Type().Bits())
		v.SetInt(n)
	default:
		names := enumNames(v.Type())
		if i := slices.Index(names, text); i >= 0 {
			v.SetUint(uint64(i))
			return
		}
		var n uint64
		if n, err = strconv.ParseUint(text, baseOf(text), v.Type().Bits()); err != nil && names != nil {
			p.unknown(pos, "value", text, names)
		}
		v.SetUint(n)
	}
	if err != nil {
		p.failAt(pos, "%.40q is no valid %v", text, v.Kind())
	}
}
