sea-summary = { $size } × { $size } – { $ships ->
    [one] سفينة واحدة
    [two] سفينتان
    [few] { $ships } سفن
    [many] { $ships } سفينة
    *[other] { $ships } سفينة
}
sea-size = عدد الخانات في الضلع
ship-carrier = حاملة الطائرات
ship-battleship = البارجة
ship-cruiser = الطرّادة
ship-submarine = الغواصة
ship-destroyer = المدمّرة
ship-unnamed = سفينة
ship-numbered = السفينة { $number }
ship-sunk = غارقة
ship-not-sunk = لم تغرق

# What screen readers say about a cell. $place is what has been said of it so far.
sea-miss = { $place }، أبيض، إخفاق
sea-hit = { $place }، أحمر، إصابة
sea-aimed = { $place }، مستهدفة
sea-ship = { $place }، { $ship }
sea-selected = { $place }، { $ship }، محددة
sea-overlapping = { $place }، { $ship }، متداخلة
sea-sunk = { $place }، { $ship }، غارقة
