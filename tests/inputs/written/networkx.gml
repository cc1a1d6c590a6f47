graph [
  name "Bull Graph"
  node [
    id 0
    label "ash"
  ]
  node [
    id 1
    label "birch"
  ]
  node [
    id 2
    label "cedar"
  ]
  node [
    id 3
    label "elm"
  ]
  node [
    id 4
    label "fir"
  ]
  edge [
    source 0
    target 1
  ]
  edge [
    source 0
    target 2
  ]
  edge [
    source 1
    target 2
  ]
  edge [
    source 1
    target 3
  ]
  edge [
    source 2
    target 4
  ]
]
