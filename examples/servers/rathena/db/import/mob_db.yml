# The server's own monsters.
Header:
  Type: MOB_DB
  Version: 4

Body:
  - Id: 3100
    AegisName: CAVE_BRUTE
    Name: Cave Brute
    Level: 32
    Hp: 1900
    BaseExp: 700
    Attack: 105
    Attack2: 140
    Defense: 15
    Agi: 15
    Vit: 30
    Dex: 45
    AttackRange: 1
    SkillRange: 10
    ChaseRange: 12
    Size: Medium
    Race: Demihuman
    Element: Earth
    WalkSpeed: 250
    AttackDelay: 1600
    AttackMotion: 700
    DamageMotion: 400
    Ai: 09
