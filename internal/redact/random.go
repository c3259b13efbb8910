package redact

import (
	"strings"

	"guard/internal/scan"
)

const shortestToken = 16

// isRandom reports a word that holds a long stretch of letters and digits that nobody would pronounce.
func isRandom(word string) bool {
	for i := 0; i < len(word); i++ {
		end := scan.While(word, i, scan.Alnum)
		if part := word[i:end]; len(part) >= shortestToken && (isHex(part) || wordShare(part) < 0.7) {
			return true
		}
		i = end
	}
	return isEncoded(word)
}

// isEncoded reports base64, whose own punctuation may break it into short stretches. It changes
// between small letters, capitals and digits far more often than a name or a path does.
func isEncoded(text string) bool {
	const shortest = 20
	if len(text) < shortest || !some(text, isUpper) || !some(text, isLower) {
		return false
	}
	changes := 0
	for i := 1; i < len(text); i++ {
		a, b := text[i-1], text[i]
		toOrFromDigit := scan.Alnum(a) && scan.Alnum(b) && scan.Digit(a) != scan.Digit(b)
		if toOrFromDigit || isLower(a) && isUpper(b) {
			changes++
		}
	}
	return changes > len(text)/5 && wordShare(text) < 0.75
}

// isHex wants both letters and digits, so that long numbers stay.
func isHex(text string) bool {
	mixed := scan.While(text, 0, scan.Digit) < len(text) && some(text, scan.Digit)
	return mixed && strings.Trim(text, "0123456789abcdefABCDEF") == ""
}

// wordShare is the share of a text's letters that are part of something like a word.
func wordShare(text string) float64 {
	letters, inWords := 0, 0
	for i := 0; i < len(text); {
		end := scan.While(text, i, isUpper)
		if end-i > 1 && isLower(at(text, end)) {
			end-- // the P of HTTPParser
		} else {
			end = scan.While(text, end, isLower)
		}
		letters += end - i
		if pronounceable(text[i:end]) {
			inWords += end - i
		}
		i = max(end, i+1)
	}
	if letters <= len(text)/5 {
		return 1 // a number or a time
	}
	return float64(inWords) / float64(letters)
}

func pronounceable(letters string) bool {
	const shortest, mostConsonants = 3, 4
	vowels, consonants := 0, 0
	for i := range len(letters) {
		if scan.In(letters[i], "aeiouyAEIOUY") {
			vowels, consonants = vowels+1, 0
		} else if consonants++; consonants > mostConsonants {
			return false
		}
	}
	return len(letters) >= shortest && vowels*6 >= len(letters)
}
