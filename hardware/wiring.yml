# The deck's wiring, for WireViz. Pins of the Pi are its header's positions, 1 to 40.
metadata:
  title: hackdeck

options:
  fontname: DejaVu Sans

connectors:
  Pi:
    type: 40-pin header
    show_pincount: false
    pins: [9, 1, 5, 3, 7, 11, 13, 15, 16, 18, 14, 12, 6, 22, 20, 29, 31, 33, 34]
    pinlabels: [GND, 3V3, GPIO3, GPIO2, GPIO4, GPIO17, GPIO27, GPIO22, GPIO23, GPIO24, GND,
                GPIO18, GND, GPIO25, GND, GPIO5, GPIO6, GPIO13, GND]
  Panel:
    type: 128x64 OLED, I2C
    show_pincount: false
    pins: [GND, VCC, SCL, SDA, RES]
    notes: |
      Follow the labels on your board.
      RES only if it has one.
      CS and DC, if any, go to GND.
  Buttons:
    type: Normally open
    show_pincount: false
    pins: [up, down, ok, back, go, common]
    notes: Common is the second leg of all five.
  Buzzer:
    type: Passive piezo
    show_pincount: false
    pins: [plus, minus]
  Lamp:
    type: 5 mm LED
    show_pincount: false
    pins: [long leg, short leg]
  Encoder:
    type: EC11, optional
    show_pincount: false
    pins: [A, B, switch, common]
    notes: Common is C and the switch's second leg.
  R1: &resistor
    style: simple
    type: 470 Ω
  R2: *resistor

cables:
  panel: &jumpers
    category: bundle
    show_wirecount: false
    show_wirenumbers: false
    colors: [BK, RD, YE, BU, GY]
  buttons: {<<: *jumpers, colors: [GN, BU, YE, VT, OG, BK]}
  buzzer: {<<: *jumpers, colors: [BN, BK]}
  lamp: {<<: *jumpers, colors: [OG, BK]}
  encoder: {<<: *jumpers, colors: [GN, YE, VT, BK]}

connections:
  - [Pi: [9, 1, 5, 3, 7], panel: [1, 2, 3, 4, 5], Panel: [GND, VCC, SCL, SDA, RES]]
  - [Pi: [11, 13, 15, 16, 18, 14], buttons: [1, 2, 3, 4, 5, 6],
     Buttons: [up, down, ok, back, go, common]]
  - [Pi: [12], buzzer: [1], R1: [1], "--", Buzzer: [plus]]
  - [Pi: [6], buzzer: [2], Buzzer: [minus]]
  - [Pi: [22], lamp: [1], R2: [1], "--", Lamp: [long leg]]
  - [Pi: [20], lamp: [2], Lamp: [short leg]]
  - [Pi: [29, 31, 33, 34], encoder: [1, 2, 3, 4], Encoder: [A, B, switch, common]]
