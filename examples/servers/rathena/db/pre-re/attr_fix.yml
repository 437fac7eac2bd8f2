# The victim's level, the attack's element, and the victim's element.
Header:
  Type: ATTRIBUTE_DB
  Version: 1

Body:
  - Level: 1
    Neutral: { Neutral: 100, Water: 100, Earth: 100, Fire: 100, Wind: 100, Poison: 100, Holy: 100, Dark: 100, Ghost: 100, Undead: 100 }
    Water: { Neutral: 100, Water: 30, Earth: 100, Fire: 140, Wind: 100, Poison: 100, Holy: 100, Dark: 100, Ghost: 100, Undead: 100 }
    Earth: { Neutral: 100, Water: 100, Earth: 30, Fire: 100, Wind: 140, Poison: 100, Holy: 100, Dark: 100, Ghost: 100, Undead: 100 }
    Fire: { Neutral: 100, Water: 100, Earth: 140, Fire: 30, Wind: 100, Poison: 100, Holy: 100, Dark: 100, Ghost: 100, Undead: 100 }
    Wind: { Neutral: 100, Water: 140, Earth: 100, Fire: 100, Wind: 30, Poison: 100, Holy: 100, Dark: 100, Ghost: 100, Undead: 100 }
    Poison: { Neutral: 100, Water: 100, Earth: 100, Fire: 100, Wind: 100, Poison: 30, Holy: 100, Dark: 100, Ghost: 100, Undead: 100 }
    Holy: { Neutral: 100, Water: 100, Earth: 100, Fire: 100, Wind: 100, Poison: 100, Holy: 30, Dark: 140, Ghost: 100, Undead: 100 }
    Dark: { Neutral: 100, Water: 100, Earth: 100, Fire: 100, Wind: 100, Poison: 100, Holy: 100, Dark: 30, Ghost: 100, Undead: 100 }
    Ghost: { Neutral: 100, Water: 100, Earth: 100, Fire: 100, Wind: 100, Poison: 100, Holy: 100, Dark: 100, Ghost: 30, Undead: 100 }
    Undead: { Neutral: 100, Water: 100, Earth: 100, Fire: 100, Wind: 100, Poison: 100, Holy: 100, Dark: 100, Ghost: 100, Undead: 30 }
  - Level: 2
    Neutral: { Neutral: 100, Water: 100, Earth: 100, Fire: 100, Wind: 100, Poison: 100, Holy: 100, Dark: 100, Ghost: 100, Undead: 100 }
    Water: { Neutral: 100, Water: 0, Earth: 100, Fire: 160, Wind: 100, Poison: 100, Holy: 100, Dark: 100, Ghost: 100, Undead: 100 }
    Earth: { Neutral: 100, Water: 100, Earth: 0, Fire: 100, Wind: 160, Poison: 100, Holy: 100, Dark: 100, Ghost: 100, Undead: 100 }
    Fire: { Neutral: 100, Water: 100, Earth: 160, Fire: 0, Wind: 100, Poison: 100, Holy: 100, Dark: 100, Ghost: 100, Undead: 100 }
    Wind: { Neutral: 100, Water: 160, Earth: 100, Fire: 100, Wind: 0, Poison: 100, Holy: 100, Dark: 100, Ghost: 100, Undead: 100 }
    Poison: { Neutral: 100, Water: 100, Earth: 100, Fire: 100, Wind: 100, Poison: 0, Holy: 100, Dark: 100, Ghost: 100, Undead: 100 }
    Holy: { Neutral: 100, Water: 100, Earth: 100, Fire: 100, Wind: 100, Poison: 100, Holy: 0, Dark: 160, Ghost: 100, Undead: 100 }
    Dark: { Neutral: 100, Water: 100, Earth: 100, Fire: 100, Wind: 100, Poison: 100, Holy: 100, Dark: 0, Ghost: 100, Undead: 100 }
    Ghost: { Neutral: 100, Water: 100, Earth: 100, Fire: 100, Wind: 100, Poison: 100, Holy: 100, Dark: 100, Ghost: 0, Undead: 100 }
    Undead: { Neutral: 100, Water: 100, Earth: 100, Fire: 100, Wind: 100, Poison: 100, Holy: 100, Dark: 100, Ghost: 100, Undead: 0 }
  - Level: 3
    Neutral: { Neutral: 100, Water: 100, Earth: 100, Fire: 100, Wind: 100, Poison: 100, Holy: 100, Dark: 100, Ghost: 100, Undead: 100 }
    Water: { Neutral: 100, Water: -30, Earth: 100, Fire: 180, Wind: 100, Poison: 100, Holy: 100, Dark: 100, Ghost: 100, Undead: 100 }
    Earth: { Neutral: 100, Water: 100, Earth: -30, Fire: 100, Wind: 180, Poison: 100, Holy: 100, Dark: 100, Ghost: 100, Undead: 100 }
    Fire: { Neutral: 100, Water: 100, Earth: 180, Fire: -30, Wind: 100, Poison: 100, Holy: 100, Dark: 100, Ghost: 100, Undead: 100 }
    Wind: { Neutral: 100, Water: 180, Earth: 100, Fire: 100, Wind: -30, Poison: 100, Holy: 100, Dark: 100, Ghost: 100, Undead: 100 }
    Poison: { Neutral: 100, Water: 100, Earth: 100, Fire: 100, Wind: 100, Poison: -30, Holy: 100, Dark: 100, Ghost: 100, Undead: 100 }
    Holy: { Neutral: 100, Water: 100, Earth: 100, Fire: 100, Wind: 100, Poison: 100, Holy: -30, Dark: 180, Ghost: 100, Undead: 100 }
    Dark: { Neutral: 100, Water: 100, Earth: 100, Fire: 100, Wind: 100, Poison: 100, Holy: 100, Dark: -30, Ghost: 100, Undead: 100 }
    Ghost: { Neutral: 100, Water: 100, Earth: 100, Fire: 100, Wind: 100, Poison: 100, Holy: 100, Dark: 100, Ghost: -30, Undead: 100 }
    Undead: { Neutral: 100, Water: 100, Earth: 100, Fire: 100, Wind: 100, Poison: 100, Holy: 100, Dark: 100, Ghost: 100, Undead: -30 }
  - Level: 4
    Neutral: { Neutral: 100, Water: 100, Earth: 100, Fire: 100, Wind: 100, Poison: 100, Holy: 100, Dark: 100, Ghost: 100, Undead: 100 }
    Water: { Neutral: 100, Water: -60, Earth: 100, Fire: 200, Wind: 100, Poison: 100, Holy: 100, Dark: 100, Ghost: 100, Undead: 100 }
    Earth: { Neutral: 100, Water: 100, Earth: -60, Fire: 100, Wind: 200, Poison: 100, Holy: 100, Dark: 100, Ghost: 100, Undead: 100 }
    Fire: { Neutral: 100, Water: 100, Earth: 200, Fire: -60, Wind: 100, Poison: 100, Holy: 100, Dark: 100, Ghost: 100, Undead: 100 }
    Wind: { Neutral: 100, Water: 200, Earth: 100, Fire: 100, Wind: -60, Poison: 100, Holy: 100, Dark: 100, Ghost: 100, Undead: 100 }
    Poison: { Neutral: 100, Water: 100, Earth: 100, Fire: 100, Wind: 100, Poison: -60, Holy: 100, Dark: 100, Ghost: 100, Undead: 100 }
    Holy: { Neutral: 100, Water: 100, Earth: 100, Fire: 100, Wind: 100, Poison: 100, Holy: -60, Dark: 200, Ghost: 100, Undead: 100 }
    Dark: { Neutral: 100, Water: 100, Earth: 100, Fire: 100, Wind: 100, Poison: 100, Holy: 100, Dark: -60, Ghost: 100, Undead: 100 }
    Ghost: { Neutral: 100, Water: 100, Earth: 100, Fire: 100, Wind: 100, Poison: 100, Holy: 100, Dark: 100, Ghost: -60, Undead: 100 }
    Undead: { Neutral: 100, Water: 100, Earth: 100, Fire: 100, Wind: 100, Poison: 100, Holy: 100, Dark: 100, Ghost: 100, Undead: -60 }
