package export_test

import (
	"bytes"
	"errors"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"

	"github.com/shakehall/shakehall/internal/export"
)

var awkward = []string{"00123", "张伟", "=1+1", "+86", "-1", "@SUM(A1)", `say "hi", ok`, "_x0041_", "<b>&amp;"}

func tableOf(row []string, err error) export.Table {
	return export.Table{Header: []string{"h"}, EachRow: func(visit func([]string) error) error { return errors.Join(visit(row), err) }}
}

func TestCSV(t *testing.T) {
	var out bytes.Buffer
	require.NoError(t, export.CSV(&out, tableOf(awkward, nil)))
	require.Equal(t, "\ufeffh\r\n"+`00123,张伟,'=1+1,'+86,'-1,'@SUM(A1),"say ""hi"", ok",_x0041_,<b>&amp;`+"\r\n", out.String())
}

func TestXLSXCellsAreText(t *testing.T) {
	var out bytes.Buffer
	require.NoError(t, export.XLSX(&out, tableOf(awkward, nil)))
	book, err := excelize.OpenReader(&out)
	require.NoError(t, err)
	rows, err := book.GetRows("Sheet1")
	require.NoError(t, err)
	require.Equal(t, [][]string{{"h"}, awkward}, rows)
	for _, cell := range []string{"A2", "C2"} {
		kind, err := book.GetCellType("Sheet1", cell)
		require.NoError(t, err)
		require.Equal(t, excelize.CellTypeInlineString, kind)
	}
}

func TestAFailedReadIsReported(t *testing.T) {
	down := errors.New("down")
	var out bytes.Buffer
	require.ErrorIs(t, export.CSV(&out, tableOf(awkward, down)), down)
	require.ErrorIs(t, export.XLSX(&out, tableOf(awkward, down)), down)
	require.Empty(t, out.Bytes())
}
