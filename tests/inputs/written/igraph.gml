Creator "igraph version 1.0.0 Tue Dec 29 05:24:53 2026"
Version 1
graph
[
  directed 0
  node
  [
    id 0
    name "ash"
  ]
  node
  [
    id 1
    name "birch"
  ]
  node
  [
    id 2
    name "cedar"
  ]
  node
  [
    id 3
    name "elm"
  ]
  node
  [
    id 4
    name "fir"
  ]
  edge
  [
    source 1
    target 0
  ]
  edge
  [
    source 2
    target 0
  ]
  edge
  [
    source 2
    target 1
  ]
  edge
  [
    source 3
    target 1
  ]
  edge
  [
    source 4
    target 2
  ]
]
