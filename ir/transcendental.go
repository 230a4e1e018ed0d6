package ir

import "math"

// Package math uses assembly and fused operations on some hosts. These series use only
// operations that IEEE 754 fixes, so that folding gives the same bits everywhere.
// They are accurate to well past float32.

func exp2(x float64) float64 {
	const beyondAnyFloat = 1100
	if math.IsNaN(x) {
		return x
	}
	x = min(max(x, -beyondAnyFloat), beyondAnyFloat)
	whole := math.Round(x)
	y, sum := float64((x-whole)*math.Ln2), 1.0
	for k := 14.0; k >= 1; k-- {
		sum = 1 + float64(sum*y)/k
	}
	return math.Ldexp(sum, int(whole))
}

func log2(x float64) float64 {
	switch {
	case x == 0:
		return math.Inf(-1)
	case x < 0:
		return math.NaN()
	case math.IsNaN(x) || math.IsInf(x, 1):
		return x
	}
	m, exponent := math.Frexp(x)
	if m < math.Sqrt2/2 {
		m, exponent = m+m, exponent-1
	}
	z, sum := (m-1)/(m+1), 0.0
	for k := 21.0; k >= 1; k -= 2 {
		sum = 1/k + float64(sum*float64(z*z))
	}
	return float64(exponent) + float64(float64(z*sum)*(2/math.Ln2))
}

// pow is exp2(y * log2(x)), except that a whole exponent also suits a negative or zero base,
// as it does where the power becomes a product.
func pow(x, y float64) float64 {
	switch {
	case y == 0:
		return 1
	case x < 0 && y == math.Trunc(y):
		return pow(-x, y) * (1 - float64(2*math.Abs(math.Mod(y, 2))))
	}
	return exp2(float64(y * log2(x)))
}

// sine returns the sine of x plus a number of quarter turns.
func sine(x float64, quarters int) float64 {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return math.NaN()
	}
	x = math.Mod(x, 2*math.Pi)
	turn := math.Round(x / (math.Pi / 2))
	y := x - float64(turn*(math.Pi/2))
	quarters += int(turn)
	odd := float64(1 - quarters&1) // the sine's series has the odd powers, the cosine's the even ones
	sum := 1.0
	for k := 16 + odd; k >= 2; k -= 2 {
		sum = 1 - float64(sum*float64(y*y))/float64(k*(k-1))
	}
	if odd == 1 {
		sum *= y
	}
	if quarters&2 != 0 {
		return -sum
	}
	return sum
}
