package main

type flyCommand struct{}
