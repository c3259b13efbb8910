// Package slice holds the few operations on slices that the standard library lacks. An empty result is nil.
package slice

import (
	"iter"
	"slices"
)

// Map returns what the function makes of each item, in order.
func Map[T, R any](items []T, change func(T) R) []R {
	changed := slices.Grow([]R(nil), len(items))
	for _, item := range items {
		changed = append(changed, change(item))
	}
	return changed
}

// Filter returns the items that fit, in a new slice.
func Filter[T any](items []T, fits func(T) bool) []T {
	var kept []T
	for _, item := range items {
		if fits(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

// Find returns the first item that fits.
func Find[T any](items []T, fits func(T) bool) (item T, found bool) {
	i := slices.IndexFunc(items, fits)
	return At(items, i), i >= 0
}

// All reports whether every item fits.
func All[T any](items []T, fits func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !fits(item) })
}

// At returns the item at an index, or the zero value if there is none.
func At[T any](items []T, i int) (item T) {
	if i < 0 || i >= len(items) {
		return item
	}
	return items[i]
}

// Last returns the last item, or the zero value if there is none.
func Last[T any](items []T) T { return At(items, len(items)-1) }

// AppendNew appends the items that the slice does not hold yet.
func AppendNew[T comparable](to []T, items ...T) []T {
	for _, item := range items {
		if !slices.Contains(to, item) {
			to = append(to, item)
		}
	}
	return to
}

// Or returns the items, or the fallback if there are none.
func Or[T any](items []T, fallback ...T) []T {
	if len(items) == 0 {
		return fallback
	}
	return items
}

// Any reports whether a sequence has an item that fits.
func Any[T any](items iter.Seq[T], fits func(T) bool) bool {
	for item := range items {
		if fits(item) {
			return true
		}
	}
	return false
}
