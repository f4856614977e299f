// Package roster reads the staff list that HR already has: xlsx, CSV or TSV, with
// English or Chinese headers. It reads a file whole, or says what is wrong where.
package roster

import (
	"bytes"
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/shakehall/shakehall/internal/protocol"
)

// Limits bound the work that one file can cause.
type Limits struct {
	Rows          int
	UnzippedBytes int64
}

// File is a roster that has been read.
type File struct {
	People []protocol.Person
	// Columns maps each field that was found to its header.
	Columns map[string]string
	// Ignored are the other headers.
	Ignored []string
}

// Has reports whether the file has a column for the field.
func (f File) Has(field string) bool { return f.Columns[field] != "" }

// row is a row of a sheet that is not blank.
type row struct {
	// number is the one that a spreadsheet or an editor shows.
	number int
	cells  []string
	// written counts the cells that the row has in the file, blank ones included.
	written int
	// merged holds, by column, the text of a merged cell that began above.
	merged map[int]string
}

func (r row) cell(column int) string {
	if column < 0 || column >= len(r.cells) {
		return ""
	}
	return r.cells[column]
}

// Read reads a roster. charset applies to text without a byte order mark, and
// is UTF-8 if empty. Errors are *protocol.Error.
func Read(data []byte, charset string, limits Limits) (File, error) {
	switch {
	case bytes.HasPrefix(data, []byte("PK\x03\x04")):
		return readWorkbook(data, limits)
	case bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")):
		return File{}, invalidf("this is an old .xls file, or has a password: save it as .xlsx without one")
	default:
		return readText(data, charset, limits)
	}
}

func invalidf(format string, args ...any) error {
	return protocol.Errorf(protocol.Invalid, format, args...)
}

func errTooManyRows(limits Limits) error {
	return invalidf("a roster may have at most %d rows", limits.Rows)
}

// collector gathers rows, and gives up soon after there are too many.
type collector struct {
	rows   []row
	limits Limits
}

func (c *collector) add(number int, cells []string) error {
	written := len(cells)
	for i, cell := range cells {
		cells[i] = tidy(cell)
	}
	for len(cells) > 0 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	if len(cells) > 0 {
		c.rows = append(c.rows, row{number: number, cells: cells, written: written})
	}
	if len(c.rows) > c.limits.Rows+headerSearch {
		return errTooManyRows(c.limits)
	}
	return nil
}

var invisible = strings.NewReplacer("\ufeff", "", "\u200b", "", "\u202a", "", "\u202c", "", "\u202d", "")

// tidy removes what people do not see in a cell: padding, line breaks, and the
// marks that come along when text is pasted.
func tidy(cell string) string {
	return norm.NFC.String(strings.Join(strings.Fields(invisible.Replace(cell)), " "))
}

var (
	scientific = regexp.MustCompile(`^\d([.,]\d+)?[eE]\+\d+$`)
	// footer matches a cell that sums up a list or signs it, and count the rest
	// of a row of totals.
	footer = regexp.MustCompile(`^(?i:(grand |sub)?total|合计|总计|小计)[ :：]*(\d.*)?$|^共 ?\d+ ?人$|^(制表|审核|填表)人?[:：]`)
	count  = regexp.MustCompile(`^(共?[\d.,]+ ?(人|people|guests)?)?$`)
)

// people reads the rows below the header.
func (h header) people(rows []row, limits Limits) (File, error) {
	file := File{People: []protocol.Person{}}
	file.Columns, file.Ignored = h.describe()
	rowOfID := map[string]int{}
	for _, r := range rows[h.index+1:] {
		person := protocol.Person{
			ExternalID: r.cell(h.column(ExternalID)), Name: r.cell(h.column(Name)),
			Group: r.cell(h.column(Group)), Table: r.cell(h.column(Table)),
		}
		if person == (protocol.Person{}) || h.isRepeatedIn(r) || isFooter(r, person.Name) {
			continue
		}
		person.Group = cmp.Or(person.Group, r.merged[h.column(Group)])
		person.Table = cmp.Or(person.Table, r.merged[h.column(Table)])

		if refusal, failed := errors.AsType[*protocol.Error](person.Clean()); failed {
			return File{}, invalidf("row %d: %s", r.number, refusal.Message)
		}
		if scientific.MatchString(person.ExternalID) {
			return File{}, invalidf("row %d: the id %s has lost digits to a number format: format the column as text, or upload the .xlsx",
				r.number, person.ExternalID)
		}
		if first, repeated := rowOfID[person.ExternalID]; repeated && person.ExternalID != "" {
			return File{}, invalidf("the id %s is in row %d and again in row %d", person.ExternalID, first, r.number)
		}
		rowOfID[person.ExternalID] = r.number
		file.People = append(file.People, person)
	}

	switch {
	case len(file.People) > limits.Rows:
		return File{}, errTooManyRows(limits)
	case len(file.People) == 0:
		return File{}, invalidf("there is nobody below the header in row %d", h.number)
	}
	return file, nil
}

// isFooter needs the name to agree, because a team may be called Total.
func isFooter(r row, name string) bool {
	first := r.cells[slices.IndexFunc(r.cells, func(cell string) bool { return cell != "" })]
	return footer.MatchString(first) && (footer.MatchString(name) || count.MatchString(name))
}
