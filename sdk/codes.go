package sdk

// The codes of load errors, besides those of the manifest package for bad TOML and bad keys.
const (
	codeValue        = "manifest-value"
	codeFile         = "manifest-file"
	codeDuplicate    = "manifest-duplicate"
	codeDependency   = "manifest-dependency"
	codeDomain       = "manifest-domain"
	codeMissing      = "manifest-missing"
	codeUnused       = "manifest-unused"
	codeIncompatible = "manifest-incompatible"
	codeCapability   = "manifest-capability"
	codeRoute        = "manifest-route"
	codeUnknown      = "manifest-unknown"
	codeSignature    = "manifest-signature"
	codeBind         = "manifest-bind"
	codeLayout       = "manifest-layout"
)
