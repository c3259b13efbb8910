package catalog

var producerPrograms = []program{}
