package style

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/morphc/morphc/frontend/css"
)

// Color is red, green and blue from 0 to 255, then alpha from 0 to 1.
type Color [4]float64

func color(v css.Value) Value {
	name := strings.ToLower(v.Text)
	switch {
	case v.Is("currentcolor"):
		return name
	case v.Is("transparent"):
		return Color{}
	case v.Kind == css.Ident:
		if rgb, ok := NamedColors[name]; ok {
			return Color{float64(rgb >> 16), float64(rgb >> 8 & 255), float64(rgb & 255), 1}
		}
	case v.Kind == css.Hash:
		return hexColor(name)
	case v.Kind == css.Function:
		return functionalColor(v)
	}
	return nil
}

func hexColor(digits string) Value {
	width := map[int]int{3: 1, 4: 1, 6: 2, 8: 2}[len(digits)]
	if width == 0 {
		return nil
	}
	c := Color{3: 255}
	for i := range len(digits) / width {
		channel, err := strconv.ParseUint(strings.Repeat(digits[i*width:][:width], 2/width), 16, 8)
		if err != nil {
			return nil
		}
		c[i] = float64(channel)
	}
	c[3] = tidy(c[3] / 255)
	return c
}

func functionalColor(v css.Value) Value {
	channel, percent := measure(map[string]float64{"": 1, "%": 2.55}), measure(map[string]float64{"": 0.01, "%": 0.01})
	space := strings.TrimSuffix(v.Text, "a")
	parts := map[string][]word{"rgb": {channel, channel, channel, fraction}, "hsl": {either(number, degrees), percent, percent, fraction}}[space]
	args := slices.DeleteFunc(css.Values(v.Args).Words(), func(v css.Value) bool { return v.Is(",") || v.Is("/") })
	if len(args) < 3 || len(args) > len(parts) {
		return nil
	}
	c := Color{3: 1}
	for i, arg := range args {
		var ok bool
		if c[i], ok = parts[i](arg).(float64); !ok {
			return nil
		}
	}
	if space == "hsl" {
		hue, saturation, lightness := math.Mod(math.Mod(c[0], 360)+360, 360), clamp(c[1], 1), clamp(c[2], 1)
		for i, phase := range []float64{0, 8, 4} {
			k := math.Mod(phase+hue/30, 12)
			c[i] = tidy(255 * (lightness - saturation*min(lightness, 1-lightness)*max(-1, min(k-3, 9-k, 1))))
		}
	}
	return Color{math.Round(clamp(c[0], 255)), math.Round(clamp(c[1], 255)), math.Round(clamp(c[2], 255)), clamp(c[3], 1)}
}

func clamp(n, most float64) float64 { return max(0, min(n, most)) }

// Shadow is one box shadow.
type Shadow struct {
	Lengths []Value `json:"lengths"` // x, y, blur and spread
	Color   Value   `json:"color"`
	Inset   bool    `json:"inset,omitempty"`
}

func shadow(words css.Values) Value {
	var s Shadow
	for _, v := range words {
		switch {
		case v.Is("inset") && !s.Inset:
			s.Inset = true
		case length(v) != nil:
			s.Lengths = append(s.Lengths, length(v))
		case s.Color == nil && color(v) != nil:
			s.Color = color(v)
		default:
			return nil
		}
	}
	if len(s.Lengths) < 2 || len(s.Lengths) > 4 {
		return nil
	}
	for len(s.Lengths) < 4 {
		s.Lengths = append(s.Lengths, Length{"px": 0})
	}
	if s.Color == nil {
		s.Color = "currentcolor"
	}
	return s
}

// Gradient is a linear-gradient().
type Gradient struct {
	Angle  float64 `json:"angle"`            // in degrees, clockwise from up
	Corner bool    `json:"corner,omitempty"` // the angle is that of a square, and leans with the box
	Stops  []Stop  `json:"stops"`
}

// Stop is a colour of a gradient. One with no place lies evenly between its neighbours.
type Stop struct {
	Color Value `json:"color"`
	At    Value `json:"at,omitempty"`
}

var directions = map[string]float64{
	"top": 0, "right top": 45, "right": 90, "bottom right": 135, "bottom": 180, "bottom left": 225, "left": 270, "left top": 315,
}

func gradient(v css.Value) Value {
	if v.Kind != css.Function || v.Text != "linear-gradient" {
		return nil
	}
	g, parts := Gradient{Angle: 180}, css.Values(v.Args).Words().Split(",")
	if angle, ok := one(degrees)(parts[0]).(float64); ok {
		g.Angle, parts = angle, parts[1:]
	} else if len(parts[0]) > 1 && parts[0][0].Is("to") {
		var sides []string
		for _, side := range parts[0][1:] {
			sides = append(sides, strings.ToLower(side.Text))
		}
		slices.Sort(sides)
		if g.Angle, ok = directions[strings.Join(sides, " ")]; !ok {
			return nil
		}
		g.Corner, parts = len(sides) == 2, parts[1:]
	}
	for _, part := range parts {
		if len(part) == 0 || len(part) > 3 || color(part[0]) == nil {
			return nil
		}
		if len(part) == 1 {
			g.Stops = append(g.Stops, Stop{Color: color(part[0])})
		}
		for _, at := range part[1:] {
			if lengthOrPercent(at) == nil {
				return nil
			}
			g.Stops = append(g.Stops, Stop{color(part[0]), lengthOrPercent(at)})
		}
	}
	if len(g.Stops) < 2 {
		return nil
	}
	return g
}
