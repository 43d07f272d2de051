package release

import (
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"
	"testing"

	"aw/cmd/internal/dev/termtest"

	"golang.org/x/exp/apidiff"
	"golang.org/x/tools/go/packages"
	"golang.org/x/tools/go/types/typeutil"
)

func TestExportedGoNames(t *testing.T) {
	eachRelease(t, func(r release) {
		loaded, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedTypes, Dir: termtest.Source()},
			"./emit", "./wrap", "./gen", "./shells", "./templates")
		r.must(err)
		if packages.PrintErrors(loaded) > 0 {
			r.t.FailNow()
		}
		var public []*types.Package
		for _, pkg := range loaded {
			public = append(public, pkg.Types)
		}
		now := declareAPI(public...)
		for _, change := range breakingChanges(r.t, r.stored("api.txt", func() string { return now }), now) {
			r.t.Error(change)
		}
	})
}

func TestATypeMayMoveBehindAnAliasButNotChange(t *testing.T) {
	const info = "type Info struct{ Name string `json:\"name\"` }; func (Info) Clean() Info"
	old := declareAPI(typeCheck(t, "aw/emit", "package emit;"+info+"; func Set(Info)", nil))
	for moved, wantBreak := range map[string]bool{
		info: false,
		strings.Replace(info, "Name string", "Extra int; Name string", 1):   false,
		strings.Replace(info, "Name string", "Name int", 1):                 true,
		strings.Replace(info, "Name string", "extra []int; Name string", 1): true,
		strings.Replace(info, "Clean", "Tidy", 1):                           true,
		strings.Replace(info, "(Info)", "(*Info)", 1):                       true,
	} {
		inner := typeCheck(t, "aw/emit/internal/protocol", "package protocol;"+moved, nil)
		face := typeCheck(t, "aw/emit", `package emit; import "aw/emit/internal/protocol"; type Info = protocol.Info; func Set(Info)`, onlyPackage{inner})
		if changes := breakingChanges(t, old, declareAPI(face)); (changes != nil) != wantBreak {
			t.Errorf("%s: the breaking changes are %q", moved, changes)
		}
	}
}

type onlyPackage struct{ *types.Package }

func (p onlyPackage) Import(string) (*types.Package, error) { return p.Package, nil }

func typeCheck(t *testing.T, path, source string, imports types.Importer) *types.Package {
	t.Helper()
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, path, source, 0)
	if err != nil {
		t.Fatal(err)
	}
	pkg, err := (&types.Config{Importer: imports, IgnoreFuncBodies: true}).Check(path, files, []*ast.File{file}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return pkg
}

func breakingChanges(t *testing.T, old, now string) (messages []string) {
	t.Helper()
	standard := importer.Default()
	for _, change := range apidiff.Changes(typeCheck(t, "api", old, standard), typeCheck(t, "api", now, standard)).Changes {
		if !change.Compatible {
			messages = append(messages, change.Message)
		}
	}
	return messages
}

// api writes what several packages export as the Go source of one package, in which emit.Info is Emit_Info.
// That gives a release's file as text, and lets apidiff follow an alias: across packages it calls each a change.
type api struct {
	declarations []string
	imports      map[string]bool
	declared     map[string]bool
}

func declareAPI(public ...*types.Package) string {
	a := &api{imports: map[string]bool{}, declared: map[string]bool{}}
	for _, pkg := range public {
		for _, name := range pkg.Scope().Names() {
			if token.IsExported(name) {
				a.declare(pkg.Scope().Lookup(name))
			}
		}
	}
	lines := []string{"package api"}
	for _, path := range slices.Sorted(maps.Keys(a.imports)) {
		lines = append(lines, fmt.Sprintf("import %q", path))
	}
	slices.Sort(a.declarations)
	return strings.Join(append(lines, a.declarations...), "\n") + "\n"
}

// flatName is exported only for a name that a user of the module can write.
func flatName(object types.Object) string {
	path := strings.ReplaceAll(strings.TrimPrefix(object.Pkg().Path(), "aw/"), "/", "_")
	if object.Exported() && !strings.Contains(path, "internal") {
		path = strings.ToUpper(path[:1]) + path[1:]
	}
	return path + "_" + object.Name()
}

func (a *api) declare(object types.Object) string {
	name := flatName(object)
	if a.declared[name] {
		return name
	}
	a.declared[name] = true
	var text string
	switch object := object.(type) {
	case *types.Const:
		kind := a.spell(object.Type())
		if strings.HasPrefix(kind, "untyped") {
			kind = ""
		}
		text = fmt.Sprintf("const %s %s = %s", name, kind, object.Val().ExactString())
	case *types.Var:
		text = "var " + name + " " + a.spell(object.Type())
	case *types.Func:
		text = "func " + name + a.signature(object.Signature())
	case *types.TypeName:
		if object.IsAlias() {
			text = "type " + name + " = " + a.spell(object.Type())
		} else {
			text = "type " + name + " " + a.spell(object.Type().Underlying()) + a.methods(name, object.Type())
		}
	}
	a.declarations = append(a.declarations, text)
	return name
}

// methods declares the exported methods of a type, with those that it gets from embedded fields.
func (a *api) methods(name string, of types.Type) (text string) {
	for _, method := range typeutil.IntuitiveMethodSet(of, nil) {
		if !method.Obj().Exported() || types.IsInterface(of) {
			continue
		}
		receiver := name
		if _, isPointer := method.Recv().(*types.Pointer); isPointer {
			receiver = "*" + name
		}
		text += fmt.Sprintf("\nfunc (%s) %s%s", receiver, method.Obj().Name(), a.signature(method.Type().(*types.Signature)))
	}
	return text
}

func (a *api) signature(signature *types.Signature) string {
	var params, results []string
	for param := range signature.Params().Variables() {
		params = append(params, a.spell(param.Type()))
	}
	if signature.Variadic() {
		params[len(params)-1] = "..." + strings.TrimPrefix(params[len(params)-1], "[]")
	}
	for result := range signature.Results().Variables() {
		results = append(results, a.spell(result.Type()))
	}
	return fmt.Sprintf("(%s) (%s)", strings.Join(params, ", "), strings.Join(results, ", "))
}

// fields lists a struct's exported fields, with those that it gets from embedded ones.
func (a *api) fields(of *types.Struct, taken map[string]bool) (text string) {
	var embedded []*types.Struct
	for field := range of.Fields() {
		if field.Exported() && !taken[field.Name()] {
			taken[field.Name()] = true
			text += "\n\t" + field.Name() + " " + a.spell(field.Type())
		}
		if inner, ok := field.Type().Underlying().(*types.Struct); ok && field.Embedded() {
			embedded = append(embedded, inner)
		}
	}
	for _, inner := range embedded {
		text += a.fields(inner, taken)
	}
	return text
}

// spell writes a type, and declares each of the module's own types that it names.
func (a *api) spell(t types.Type) string {
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		if pkg := t.Obj().Pkg(); pkg != nil && strings.HasPrefix(pkg.Path(), "aw/") {
			return a.declare(t.Obj())
		}
		var arguments []string
		for argument := range t.TypeArgs().Types() {
			arguments = append(arguments, a.spell(argument))
		}
		if arguments != nil {
			return a.qualifier(t.Obj().Pkg()) + "." + t.Obj().Name() + "[" + strings.Join(arguments, ", ") + "]"
		}
	case *types.TypeParam:
		return a.spell(t.Constraint())
	case *types.Chan:
		return map[types.ChanDir]string{types.SendRecv: "chan ", types.SendOnly: "chan<- ", types.RecvOnly: "<-chan "}[t.Dir()] + a.spell(t.Elem())
	case *types.Array:
		return fmt.Sprintf("[%d]%s", t.Len(), a.spell(t.Elem()))
	case *types.Pointer:
		return "*" + a.spell(t.Elem())
	case *types.Slice:
		return "[]" + a.spell(t.Elem())
	case *types.Map:
		return "map[" + a.spell(t.Key()) + "]" + a.spell(t.Elem())
	case *types.Signature:
		return "func" + a.signature(t)
	case *types.Struct:
		fields := a.fields(t, map[string]bool{})
		if !types.Comparable(t) {
			fields += "\n\t_ func()" // This keeps the struct from being comparable, as its own fields did.
		}
		return "struct {" + fields + "\n}"
	}
	return types.TypeString(t, a.qualifier)
}

// qualifier imports a package of the standard library, and returns its name.
func (a *api) qualifier(pkg *types.Package) string {
	a.imports[pkg.Path()] = true
	return pkg.Name()
}
