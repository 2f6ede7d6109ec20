package main

type compareCommand struct{}
