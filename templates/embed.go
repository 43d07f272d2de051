// Package templates holds the sources of the glue that package gen renders.
package templates

import "embed"

// FS has a folder a host.
//
//go:embed */*.*
var FS embed.FS
