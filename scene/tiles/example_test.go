package tiles_test

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"

	"example.com/farplane/assets/fetch"
	"example.com/farplane/internal/tiletest"
	"example.com/farplane/scene"
	"example.com/farplane/scene/stream"
	"example.com/farplane/scene/tiles"
)

func ExampleFormat() {
	files := tiletest.Quadtree(2, 1000, "")
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { _, _ = w.Write(files[r.URL.Path[1:]]) }))
	defer server.Close()
	showTiles(server.URL + "/tileset.json")
	// Output: 4 tiles in view
}

func showTiles(address string) {
	client, err := fetch.NewClient(fetch.Options{Origins: []fetch.Origin{{URL: address}}})
	if err != nil {
		log.Fatal(err)
	}
	defer client.Close()
	world, err := scene.Loader{Formats: []scene.Format{tiles.Format{Client: client}}}.Load(context.Background(), address)
	if err != nil {
		log.Fatal(err)
	}
	defer world.Close()
	world.Streaming = stream.Options{MaxError: 8, Memory: 512 << 20}

	view, err := scene.NewView(world, nil)
	if err != nil {
		log.Fatal(err)
	}
	list, err := view.Update(1280, 720) // waits for full detail
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(list.Drawn, "tiles in view")
}
