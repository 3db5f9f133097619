# A key is `refusal-` and the reason. Cells, rows and columns go by the labels drawn on the board.
refusal-text-blank = النص فارغ.
refusal-text-too-long = عدد أحرف النص { $length }، والحد الأقصى { $max }.
refusal-text-unprintable = يحتوي النص على { $character }، وهو حرف غير قابل للطباعة.

refusal-too-many-games = بلغت الحد الأقصى للألعاب المفتوحة، وهو { $max }. أنهِ إحداها أو غادرها أولًا.
refusal-game-not-found = هذه اللعبة غير موجودة.
refusal-game-full = كل المقاعد مشغولة. يمكنك المشاهدة.
refusal-already-seated = لديك مقعد في هذه اللعبة بالفعل.
refusal-not-seated = ليس لديك مقعد في هذه اللعبة.
refusal-not-started = اللعبة بانتظار لاعب آخر.
refusal-not-your-turn = الدور لخصمك.
refusal-game-over = انتهت اللعبة.
refusal-stale = تغيّرت اللوحة قبل وصول نقلتك. انظر إليها مجددًا ثم العب.
refusal-key-reused = التبس هذا الطلب بطلب سابق. حاول مجددًا.
refusal-version-unknown = لا يوجد إصدار { $value }. الإصدارات من { $min } إلى { $max }.
refusal-wrong-kind-of-move = هذه اللعبة لا تقبل هذا النوع من النقلات.
refusal-off-board = الخانة { $cell } خارج اللوحة.

refusal-rows-out-of-range = عدد صفوف اللوحة من { $min } إلى { $max }، وليس { $value }.
refusal-columns-out-of-range = عدد أعمدة اللوحة من { $min } إلى { $max }، وليس { $value }.
refusal-line-out-of-range = طول الخط على هذه اللوحة من { $min } إلى { $max }، وليس { $value }.
refusal-move-unreadable = «{ $text }» ليست نقلة. اكتب مثلًا { $example }.
refusal-cell-taken = الخانة { $cell } مشغولة.
refusal-cell-unsupported = لا يمكن أن تستقر قطعة في { $cell } بعد.
refusal-no-such-row = لا يوجد صف { $value }. الصفوف من { $min } إلى { $max }.
refusal-no-such-column = هذا العمود غير موجود. الأعمدة من 1 إلى { $lastLabel }.
refusal-row-full = الصف { $row } ممتلئ. الصفوف المتاحة: { $open }.
refusal-column-full = العمود { $label } ممتلئ. الأعمدة المتاحة: { $open }.

refusal-position-size = عدد خانات الوضع { $count }، لكن عدد خانات اللوحة { $expected }.
refusal-position-counts = عدد قطع X هو { $first } وعدد قطع O هو { $second }. يبدأ X، فتكون قطعه مثل قطع O أو أكثر بواحدة.
refusal-position-floating = القطعة في { $cell } لا تستند إلى شيء.
refusal-position-two-winners = لكل من X وO خط، لكن أول خط ينهي اللعبة.
refusal-position-played-on = استمر اللعب بعد فوز { $player }.
refusal-position-unreachable = لا يؤدي أي ترتيب للأدوار إلى هذا الوضع.
refusal-position-turn = في هذا الوضع الدور لـ { $player }.
refusal-position-winner = في هذا الوضع فاز { $player }.
refusal-position-no-winner = في هذا الوضع لا يملك أحد خطًا.
refusal-whole-number = اكتب عددًا صحيحًا في كل حقل.
refusal-not-a-player-id = لا يوجد لاعب معرّفه «{ $text }».
refusal-result-needs-player = التصفية بالنتيجة أو بالخصم تحتاج إلى لاعب.
refusal-username-reserved = الأسماء مثل «{ $name }» محجوزة للضيوف والحسابات المحذوفة.
