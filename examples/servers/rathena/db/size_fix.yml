Header:
  Type: SIZE_FIX_DB
  Version: 1

Body:
  - Weapon: Dagger
    Medium: 80
    Large: 60
  - Weapon: 1hSword
    Small: 80
    Large: 80
