leaderboard-title = المتصدرون
leaderboard-of = متصدرو { $game }
leaderboard-presets = الألعاب
leaderboard-empty = المركز الأول شاغر
leaderboard-empty-text = لم يُنهِ أحد مباراة مصنّفة في { $game } بعد.
standing-rank = المركز
standing-player = اللاعب
standing-rating = التصنيف
standing-games = المباريات
standing-provisional = مؤقت
standing-provisional-mark = ؟
standing-provisional-text = علامة الاستفهام تعني أن التصنيف مؤقت: فهو مبني على عدد قليل من المباريات الحديثة.
page-more = عرض المزيد

refusal-page-size = عدد عناصر الصفحة من { $min } إلى { $max }، وليس { $value }.
refusal-cursor = فقدت القائمة موضعها. أعد تحميل الصفحة.
