refusal-computer-level = للحاسوب مستويات من { $min } إلى { $max }، وليس { $value }.
refusal-computer-casual = المباراة ضد الحاسوب غير مصنّفة ولا دعوة فيها.
refusal-computer-seat = اختر مستوى الحاسوب إلى جانب مقعده.
refusal-needs-line-game = لا يمكن تحليل إلا ألعاب الصفوف وريفيرسي.
refusal-budget = يستغرق التحليل من { $min } إلى { $max } ملّي ثانية، وليس { $value }.
refusal-rated-game-running = أنهِ مباراتك المصنّفة بهذه القواعد قبل أن تحلّلها أو تستكشفها.

device-computer = العب ضد الحاسوب
device-thinking = الحاسوب يفكّر…
device-wait = انتظر نقلة الحاسوب.
device-you-won = لقد فزت
device-computer-won = فاز الحاسوب
engine-failed = تعذّر تشغيل المحرك. يحتاج إلى الشبكة في المرة الأولى.
