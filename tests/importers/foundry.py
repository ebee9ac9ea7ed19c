"""Made-up actors in the shapes of Foundry's wfrp4e system, by its version."""

VERSIONS = [2, 5, 7, 9]
INITIAL = {"ws": 38, "bs": 31, "s": 37, "t": 44, "i": 32, "ag": 36, "dex": 26, "int": 27, "wp": 30, "fel": 24}
PARTS = ("head", "lArm", "rArm", "body", "lLeg", "rLeg")


class Foundry:
    def __init__(self, version):
        self.version, self.root, self._made = version, "data" if version <= 5 else "system", 0

    def _document(self, name, kind, fields, effects=()):
        self._made += 1
        return {"_id": f"id{self._made:014}", "name": name, "type": kind, self.root: fields, "effects": list(effects)}

    def actor(self, *items, name="Berta Kranz", effects=(), **fields):
        system = {
            "characteristics": {key: {"initial": n, "advances": 0, "modifier": 0} for key, n in INITIAL.items()},
            "status": {"wounds": {"value": 15, "max": 15}, "fate": {"value": 0}},
            "details": {"species": {"value": "Human"}, "move": {"value": 4}, "size": {"value": "avg"}},
        }
        return self._document(name, "npc", system | fields, effects) | {"items": list(items)}

    def item(self, name, kind, effects=(), **values):
        return self._document(name, kind, {key: {"value": value} for key, value in values.items()}, effects)

    def effect(self, name, stat, amount=5, **fields):
        change = {"key": f"{self.root}.characteristics.{stat}.initial", "mode": 2, "value": str(amount)}
        return {"label" if self.version <= 5 else "name": name, "changes": [change], "disabled": False} | fields

    def trait(self, name, specification="", bonus="", **fields):
        trait = self.item(name, "trait", specification=specification)
        trait[self.root] |= {"rollable": {"bonusCharacteristic": bonus}, **fields}
        return trait

    def _qualities(self, qualities):
        if self.version <= 3:
            return ", ".join(qualities)
        parts = (each.partition(" ") for each in qualities)
        return [{"name": name.lower(), "value": int(rating) if rating else None} for name, _, rating in parts]

    def weapon(self, name, damage="SB+4", group="basic", qualities=(), flaws=(), equipped=False, **values):
        values = {"quantity": 1, "encumbrance": 1, "reach": "average", "range": "", "twohanded": False} | values
        weapon = self.item(
            name,
            "weapon",
            damage=damage,
            weaponGroup=group,
            qualities=self._qualities(qualities),
            flaws=self._qualities(flaws),
            **values,
        )
        weapon[self.root]["equipped"] = {"value": equipped} if self.version >= 8 else equipped
        return weapon

    def armour(self, name, points, material="mail", worn=True, damage=None):
        armour = self.item(name, "armour", quantity=1, encumbrance=2, armorType=material, qualities=self._qualities([]))
        fields, none = armour[self.root], dict.fromkeys(PARTS, 0)
        if self.version <= 5:
            left = {part: points[part] - lost for part, lost in (damage or {}).items()}
            fields |= {"maxAP": none | points, "currentAP": dict.fromkeys(PARTS, -1) | left}
        else:
            fields |= {"AP": none | points, "APdamage": none | (damage or {})}
        fields |= (
            {"equipped": {"value": worn}, "worn": {"value": not worn}}
            if self.version >= 8
            else {"worn": {"value": worn}}
        )
        return armour

    def everything(self):
        bag = self.item("Backpack", "container", carries=4, quantity=1)
        return self.actor(
            self.item("Dodge", "skill", advances=10, characteristic="ag"),
            self.item("Warrior Born", "talent", [self.effect("Warrior Born", "ws")], advances=1),
            self.trait("Bite", "3", "s"),
            self.trait("Size", "Large"),
            self.weapon("Sword", qualities=["Fine 2"], equipped=True),
            self.weapon("Bow", "SB+3", "bow", range="50", ammunitionGroup="bow"),
            self.armour("Mail Shirt", {"body": 2}, damage={"body": 1}),
            self.item("Arrow", "ammunition", quantity=12, location=bag["_id"]),
            self.item("Gold Crown", "money", quantity=3, coinValue=240),
            self.item("Dart", "spell", cn=0, damage="0", magicMissile=True, range="Touch"),
            self.item("Soldier", "career", current=True),
            bag,
            effects=[self.effect("Blessing", "t")],
        )
