// Package code makes the random codes that people read aloud and type.
package code

import (
	"crypto/rand"
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// alphabet is Crockford's base 32, which has no I, L, O or U.
const alphabet = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"

// Claim returns a win's claim code, of about 40 bits.
func Claim() string { return random(8) }

// Personal returns a guest's personal code, of about 100 bits.
func Personal() string { return random(20) }

// random begins with a letter, or a spreadsheet might read 01234567 or 1234E567
// as a number.
func random(length int) string {
	code := make([]byte, length)
	for code[0] < 'A' {
		rand.Read(code)
		for i, b := range code {
			code[i] = alphabet[int(b)%len(alphabet)]
		}
	}
	return string(code)
}

// Normalize undoes what people do to a code when they type it: lower case,
// full-width forms, spaces, dashes, and letters that look like digits.
func Normalize(typed string) string {
	return strings.Map(func(r rune) rune {
		switch r = unicode.ToUpper(r); {
		case r == 'O':
			return '0'
		case r == 'I', r == 'L':
			return '1'
		case r == '-', unicode.IsSpace(r):
			return -1
		default:
			return r
		}
	}, width.Fold.String(typed))
}
