Header:
  Type: SKILL_DB
  Version: 4

Body:
  - Id: 1
    Name: MG_FIREBOLT
    Range: 9
  - Id: 2
    Name: AL_TELEPORT
  - Id: 3
    Name: AL_HEAL
    Range: 9
  - Id: 4
    Name: WZ_METEOR
    Range: 9
  - Id: 5
    Name: NPC_STUNATTACK
    Range: -3
  - Id: 6
    Name: NPC_FIREATTACK
    Range: -3
  - Id: 7
    Name: NPC_SUMMONSLAVE
  - Id: 8
    Name: KN_SPEARBOOMERANG
    Range:
      - { Level: 1, Size: 2 }
      - { Level: 2, Size: 4 }
      - { Level: 3, Size: 6 }
