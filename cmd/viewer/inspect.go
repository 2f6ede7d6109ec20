package main

type inspectCommand struct{}
