Header:
  Type: MOB_DB
  Version: 4

Body:
  - Id: 3001
    AegisName: MOSS_SLIME
    Name: Moss Slime
    Level: 6
    Hp: 140
    BaseExp: 12
    Attack: 14
    Attack2: 20
    Agi: 4
    Vit: 6
    Dex: 12
    Luk: 10
    AttackRange: 1
    SkillRange: 10
    ChaseRange: 12
    Size: Small
    Race: Plant
    Element: Water
    WalkSpeed: 400
    AttackDelay: 1800
    AttackMotion: 600
    DamageMotion: 400
    Ai: 01
    Drops:
      - Item: Moss
        Rate: 7000
      - Item: Berry
        Rate: 1000
      - Item: Berry
        Rate: 150
  - Id: 3002
    AegisName: DUNE_HOUND
    Name: Dune Hound
    Level: 22
    Hp: 900
    BaseExp: 210
    Attack: 60
    Attack2: 80
    Defense: 10
    MagicDefense: 5
    Agi: 25
    Vit: 20
    Int: 10
    Dex: 40
    Luk: 5
    AttackRange: 1
    SkillRange: 10
    ChaseRange: 12
    Size: Medium
    Race: Brute
    Element: Fire
    ElementLevel: 2
    WalkSpeed: 200
    AttackDelay: 1200
    AttackMotion: 500
    DamageMotion: 300
    Ai: 04
    Drops:
      - Item: Hound_Fang
        Rate: 4000
  - Id: 3003
    AegisName: ASH_QUEEN
    Name: Ash Queen
    Level: 50
    Hp: 30000
    BaseExp: 9000
    Attack: 400
    Attack2: 520
    Defense: 25
    MagicDefense: 30
    Agi: 40
    Vit: 45
    Int: 70
    Dex: 80
    Luk: 30
    AttackRange: 2
    SkillRange: 10
    ChaseRange: 12
    Size: Large
    Race: Demon
    Element: Dark
    ElementLevel: 3
    WalkSpeed: 150
    AttackDelay: 1400
    AttackMotion: 1100
    DamageMotion: 300
    Ai: 21
    Class: Boss
    MvpDrops:
      - Item: Ash_Crown
        Rate: 5000
      - Item: Ember
        Rate: 4000
