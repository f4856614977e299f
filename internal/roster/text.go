package roster

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"io"
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

func readText(data []byte, charset string, limits Limits) (File, error) {
	text, err := decode(data, cmp.Or(charset, "utf-8"))
	if err != nil {
		return File{}, err
	}
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)

	separator, found := findSeparator(text)
	if !found {
		return File{}, errNoHeader
	}
	rows, err := split(text, separator, limits)
	if err != nil {
		return File{}, err
	}
	h, found := findHeader(rows)
	if !found {
		return File{}, errNoHeader
	}
	if err := cmp.Or(h.check(rows), checkWidths(h, rows, separator)); err != nil {
		return File{}, err
	}
	return h.people(rows, limits)
}

func decode(data []byte, charset string) (string, error) {
	encoding, err := htmlindex.Get(charset)
	if err != nil {
		return "", invalidf("the charset %q is not known: try utf-8, gb18030, big5 or windows-1252", charset)
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(encoding.NewDecoder()), data)
	// Decoders put U+FFFD for what they cannot read. UTF-8 gives itself away in
	// no such manner, since other encodings find some letters in it.
	garbled := bytes.ContainsAny(text, "\ufffd\x00") || utf8.Valid(data) && !bytes.HasSuffix(data, text) && !bytes.Contains(data, []byte{0})
	if err != nil || garbled {
		return "", invalidf("the file's encoding is not %s: save it as .xlsx, or choose its encoding with charset (Chinese Excel writes gb18030)",
			strings.ToUpper(charset))
	}
	return string(text), nil
}

// findSeparator takes the one under which a header names the most fields, and
// then has the most columns. A file with one column is read by tabs, which
// leaves "Smith, Ann" in one piece.
func findSeparator(text string) (best rune, found bool) {
	var bestHeader header
	for _, separator := range "\t,;|，；" {
		top := collector{limits: Limits{Rows: math.MaxInt32}}
		reader := newReader(text, separator, true)
		for len(top.rows) < headerSearch {
			cells, err := reader.Read()
			if err != nil || top.add(0, cells) != nil {
				break
			}
		}
		h, has := findHeader(top.rows)
		if has && cmp.Or(len(h.columns)-len(bestHeader.columns), len(h.cells)-len(bestHeader.cells), -h.junk()+bestHeader.junk()) > 0 {
			best, bestHeader, found = separator, h, true
		}
	}
	return best, found
}

// junk counts the separators left in a header's cells, as in "name;;".
func (h header) junk() int {
	line := strings.Join(h.cells, "")
	return strings.Count(line, ",") + strings.Count(line, ";")
}

func newReader(text string, separator rune, lazyQuotes bool) *csv.Reader {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes = separator, -1, lazyQuotes
	reader.TrimLeadingSpace = separator != '\t'
	return reader
}

// split accepts stray quotes, as in Robert "Bob" Lee, but only in a file whose
// cells each stay on one line. Otherwise an unclosed quote could swallow people.
func split(text string, separator rune, limits Limits) ([]row, error) {
	rows, err := splitWith(newReader(text, separator, false), limits)
	if _, badQuotes := errors.AsType[*csv.ParseError](err); badQuotes {
		return splitWith(newReader(text, separator, true), limits)
	}
	return rows, err
}

// keptAsText matches the two ways to stop a spreadsheet from converting a cell.
var keptAsText = regexp.MustCompile(`^(?:="(.*)"|'([=+\-@0-9].*))$`)

func splitWith(reader *csv.Reader, limits Limits) ([]row, error) {
	all := collector{limits: limits}
	for {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return all.rows, nil
		}
		if err != nil {
			return nil, err
		}
		line, _ := reader.FieldPos(0)
		if slices.ContainsFunc(cells, func(cell string) bool { return swallowsRows(cell, len(cells), reader) }) {
			return nil, invalidf("row %d has a quotation mark that is not closed on that line", line)
		}
		for i, cell := range cells {
			if strings.HasPrefix(cell, "=") || strings.HasPrefix(cell, "'") {
				cells[i] = keptAsText.ReplaceAllString(cell, "$1$2")
			}
		}
		if err := all.add(line, cells); err != nil {
			return nil, err
		}
	}
}

// swallowsRows reports whether a cell on several lines may be the work of a stray
// quotation mark. Two ditto marks make valid CSV, in which a line of the cell
// then has as many cells as a row.
func swallowsRows(cell string, width int, reader *csv.Reader) bool {
	_, rest, several := strings.Cut(cell, "\n")
	return several && (reader.LazyQuotes || strings.HasSuffix(rest, string(reader.Comma)) ||
		width > 1 && strings.Count(rest, string(reader.Comma)) >= width-1)
}

// checkWidths refuses a row whose cells may have been shifted by a separator in
// a name. Blank cells past the header are padding only if every row has them.
func checkWidths(h header, rows []row, separator rune) error {
	below := rows[h.index+1:]
	padded := len(below) > 1 && !slices.ContainsFunc(below, func(r row) bool { return r.written != below[0].written })
	for _, r := range below {
		mayBeShifted := r.written > h.written && !padded && len(r.cells) > h.column(Name)+1
		if len(r.cells) > h.written || mayBeShifted {
			return invalidf("row %d has more cells than the header in row %d: give every column a header, and quote text that contains %q",
				r.number, h.number, separator)
		}
	}
	return nil
}
