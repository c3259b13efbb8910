package catalog

var gitPrograms = []program{}
