// Package components tests whole apps: their output in headless mode, their layout against
// Chromium's, their diagnostics, and a real window.
package components
