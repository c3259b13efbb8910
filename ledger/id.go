package ledger

import (
	"math/rand/v2"
	"strings"
)

// An ID spells a 30-bit number, and each entry's number is a fixed stride past the one before.
// So IDs never collide, and an ID gives its entry's position without an index. The first number
// is random, so that an ID from another ledger, or with a typo, almost never names an entry.
const (
	idAlphabet = "0123456789abcdefghjkmnpqrstvwxyz" // without i, l, o and u
	idLength   = 6
	idCharBits = 5
	idMask     = 1<<(idLength*idCharBits) - 1

	idStride        = 0x278dde6d
	idStrideInverse = 0xec0db65 // idStride * idStrideInverse & idMask == 1
)

// idAfter returns the ID that follows previous, or a first ID if previous is none.
func idAfter(previous string) string {
	number, ok := idNumber(previous)
	if !ok {
		number = rand.Uint32()
	}
	number += idStride
	var id [idLength]byte
	for i := range id {
		id[i] = idAlphabet[number%uint32(len(idAlphabet))]
		number >>= idCharBits
	}
	return string(id[:])
}

// idDistance counts the entries from one ID to a later one.
func idDistance(from, to string) (int64, bool) {
	a, okFrom := idNumber(from)
	b, okTo := idNumber(to)
	return int64((b - a) * idStrideInverse & idMask), okFrom && okTo
}

func idNumber(id string) (uint32, bool) {
	if len(id) != idLength {
		return 0, false
	}
	var number uint32
	for i := range idLength {
		digit := strings.IndexByte(idAlphabet, id[i])
		if digit < 0 {
			return 0, false
		}
		number |= uint32(digit) << (i * idCharBits)
	}
	return number, true
}
