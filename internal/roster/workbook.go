package roster

import (
	"archive/zip"
	"bytes"
	"cmp"
	"errors"
	"math"
	"regexp"
	"slices"
	"strconv"

	"github.com/xuri/excelize/v2"

	"github.com/shakehall/shakehall/internal/protocol"
)

// cellsPerRow bounds memory: a tiny sheet can put a cell in column 16,384 of every row.
const cellsPerRow = 100

func readWorkbook(data []byte, limits Limits) (File, error) {
	file, err := readSheets(data, limits)
	if _, explained := errors.AsType[*protocol.Error](err); err != nil && !explained {
		err = invalidf("the file cannot be read as an .xlsx workbook (%v): open it and save it as .xlsx", err)
	}
	return file, err
}

func readSheets(data []byte, limits Limits) (File, error) {
	if err := checkUnzippedSize(data, limits.UnzippedBytes); err != nil {
		return File{}, err
	}
	// With the two limits equal, nothing is unzipped to disk.
	book, err := excelize.OpenReader(bytes.NewReader(data),
		excelize.Options{UnzipSizeLimit: limits.UnzippedBytes, UnzipXMLSizeLimit: limits.UnzippedBytes})
	if err != nil {
		return File{}, err
	}
	defer func() { _ = book.Close() }()
	if book.SheetCount == 0 {
		return File{}, errors.New("it has no sheet")
	}

	var chosen string
	var chosenRows []row
	var chosenHeader header
	for _, sheet := range book.GetSheetList() {
		if visible, _ := book.GetSheetVisible(sheet); !visible {
			continue
		}
		rows, err := readSheet(book, sheet, limits)
		if err != nil {
			return File{}, err
		}
		switch h, found := findHeader(rows); {
		case !found, chosen != "" && h.index == len(rows)-1:
		case chosen != "" && chosenHeader.index < len(chosenRows)-1:
			return File{}, invalidf("the sheets %q and %q both list people: keep one, and import the other afterwards", chosen, sheet)
		default:
			chosen, chosenRows, chosenHeader = sheet, rows, h
		}
	}
	if chosen == "" {
		return File{}, errNoHeader
	}
	err = chosenHeader.check(chosenRows)
	// Finding merged cells loads the whole sheet, at twice the time and memory.
	if err == nil && chosenHeader.hasBlanks(chosenRows) {
		err = spreadMerged(book, chosen, chosenRows)
	}
	if err != nil {
		return File{}, err
	}
	return chosenHeader.people(chosenRows, limits)
}

// checkUnzippedSize can trust the sizes in the zip's directory: archive/zip
// refuses to read past them.
func checkUnzippedSize(data []byte, limit int64) error {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return err
	}
	var total float64
	for _, entry := range archive.File {
		total += float64(entry.UncompressedSize64)
	}
	if total > float64(limit) {
		return invalidf("a workbook may unzip to at most %d MiB", limit>>20)
	}
	return nil
}

// dressedNumber matches a number shown with an exponent, separators or decimals.
var dressedNumber = regexp.MustCompile(`^\s*\d+([.,]\d+)+\s*$|^\d(\.\d+)?E\+\d+$`)

// readSheet takes cells as they are shown, which keeps the zeros of a format
// such as 00000, except that a whole number is always written out plainly.
func readSheet(book *excelize.File, sheet string, limits Limits) ([]row, error) {
	all, dressed := collector{limits: limits}, false
	err := eachRow(book, sheet, limits, excelize.Options{}, func(number int, cells []string) error {
		dressed = dressed || slices.ContainsFunc(cells, dressedNumber.MatchString)
		return all.add(number, cells)
	})
	if err != nil || !dressed {
		return all.rows, err
	}
	return all.rows, eachRow(book, sheet, limits, excelize.Options{RawCellValue: true}, func(number int, stored []string) error {
		i, found := rowIndex(all.rows, number)
		for column := 0; found && column < len(stored); column++ {
			shown := all.rows[i].cell(column)
			// Text is stored as it is shown. Beyond 2^53 the digits are already lost.
			value, err := strconv.ParseFloat(stored[column], 64)
			if err == nil && shown != stored[column] && dressedNumber.MatchString(shown) && value == math.Trunc(value) && value < 1<<53 {
				all.rows[i].cells[column] = strconv.FormatFloat(value, 'f', 0, 64)
			}
		}
		return nil
	})
}

func eachRow(book *excelize.File, sheet string, limits Limits, options excelize.Options, visit func(number int, cells []string) error) error {
	rows, err := book.Rows(sheet)
	if err != nil {
		return err
	}
	defer func() { _ = rows.Close() }()
	for number, seen := 1, 0; rows.Next(); number++ {
		cells, err := rows.Columns(options)
		if err != nil {
			return err
		}
		if seen += len(cells); seen > cellsPerRow*limits.Rows {
			return invalidf("a sheet may have at most %d cells: remove the columns that are not needed", cellsPerRow*limits.Rows)
		}
		if err := visit(number, cells); err != nil {
			return err
		}
	}
	return rows.Error()
}

func rowIndex(rows []row, number int) (int, bool) {
	return slices.BinarySearchFunc(rows, number, func(r row, number int) int { return r.number - number })
}

func (h header) hasBlanks(rows []row) bool {
	return slices.ContainsFunc(rows[h.index+1:], func(r row) bool {
		return h.column(Group) >= 0 && r.cell(h.column(Group)) == "" || h.column(Table) >= 0 && r.cell(h.column(Table)) == ""
	})
}

// spreadMerged lets a department that is written once, in a cell merged down the
// side of its people, count for all of them.
func spreadMerged(book *excelize.File, sheet string, rows []row) error {
	ranges, err := book.GetMergeCells(sheet, true)
	for _, merged := range ranges {
		column, top, badStart := excelize.CellNameToCoordinates(merged.GetStartAxis())
		_, bottom, badEnd := excelize.CellNameToCoordinates(merged.GetEndAxis())
		first, found := rowIndex(rows, top)
		err = cmp.Or(err, badStart, badEnd)
		for i := first + 1; found && i < len(rows) && rows[i].number <= bottom; i++ {
			if rows[i].merged == nil {
				rows[i].merged = map[int]string{}
			}
			rows[i].merged[column-1] = rows[first].cell(column - 1)
		}
	}
	return err
}
