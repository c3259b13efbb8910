package slice

import (
	"reflect"
	"strconv"
	"testing"
)

func TestOperations(t *testing.T) {
	numbers, odd := []int{2, 3, 5}, func(n int) bool { return n%2 == 1 }
	first, found := Find(numbers, odd)
	_, foundInEven := Find(numbers[:1], odd)
	for name, c := range map[string]struct{ got, want any }{
		"Map":            {Map(numbers, strconv.Itoa), []string{"2", "3", "5"}},
		"Map of none":    {Map([]int{}, strconv.Itoa), []string(nil)},
		"Filter":         {Filter(numbers, odd), []int{3, 5}},
		"Filter to none": {Filter(numbers[:1], odd), []int(nil)},
		"Find":           {[]any{first, found, foundInEven}, []any{3, true, false}},
		"All":            {[]bool{All(numbers, odd), All(numbers[1:], odd), All(nil, odd)}, []bool{false, true, true}},
		"At":             {[]int{At(numbers, -1), At(numbers, 1), At(numbers, 3)}, []int{0, 3, 0}},
		"Last":           {[]int{Last(numbers), Last(numbers[:0])}, []int{5, 0}},
		"Or":             {[][]int{Or(numbers, 1), Or(nil, 1)}, [][]int{numbers, {1}}},
		"AppendNew":      {AppendNew([]int{3}, 2, 3, 2), []int{3, 2}},
	} {
		if !reflect.DeepEqual(c.got, c.want) {
			t.Errorf("%s: got %#v, want %#v", name, c.got, c.want)
		}
	}
}
