Header:
  Type: SIZE_FIX_DB
  Version: 1

Body:
  - Weapon: Bow
    Large: 80
