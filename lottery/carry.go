package lottery

import (
	"slices"

	"github.com/shakehall/shakehall/internal/protocol"
)

// CarryOver returns spec with the unwon stock of an earlier round added. Units
// go to the prize of the same name; a prize that spec lacks is appended as it
// was. It fails if the result is not a valid round.
func CarryOver(spec, earlier protocol.RoundSpec, left map[string]int64) (protocol.RoundSpec, error) {
	spec.Prizes = slices.Clone(spec.Prizes)
	for _, prize := range earlier.Prizes {
		prize.Stock = left[prize.Name]
		if i := slices.IndexFunc(spec.Prizes, func(p protocol.Prize) bool { return p.Name == prize.Name }); i >= 0 {
			spec.Prizes[i].Stock += prize.Stock
		} else if prize.Stock > 0 {
			spec.Prizes = append(spec.Prizes, prize)
		}
	}
	complete := spec
	complete.CarryOver = false
	return spec, complete.Clean()
}
