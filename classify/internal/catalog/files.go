package catalog

var filePrograms = []program{}
