# The writing direction: ltr or rtl.
direction = rtl
site-description = العب التكديس الجانبي وأربعة في صف وغوموكو وريفيرسي وإكس أو ومعركة السفن، عبر الإنترنت أو على جهاز واحد.
skip-to-content = انتقل إلى المحتوى
nav-label = التنقل الرئيسي
nav-play = العب
nav-device = محليًا
footer-line = Gridfold برنامج حر، بلا إعلانات ولا تتبّع.
footer-playground = ساحة تجربة الواجهة البرمجية
offline-notice = لا يوجد اتصال. الألعاب على هذا الجهاز ما زالت تعمل.
needs-script = يحتاج Gridfold إلى JavaScript وWebAssembly للعب.

loading = جارٍ التحميل…
close = إغلاق
cancel = إلغاء
dismiss = تجاهل
try-again = حاول مجددًا
go-home = العودة إلى الصفحة الرئيسية
failed-title = لم ينجح ذلك
link-copied = تم نسخ الرابط.
link-copy-by-hand = انسخ هذا الرابط:

not-found-title = الصفحة غير موجودة
not-found-text = هذا العنوان خارج اللوحة. تحقق من كتابته أو ابدأ من الصفحة الرئيسية.
recovery-title = حدث خطأ ما
recovery-text = اضطر التطبيق إلى التوقف. لعبتك محفوظة: أعد التحميل لتتابع من حيث توقفت.
recovery-reload = إعادة التحميل
recovery-details = تفاصيل تقنية

tic-tac-toe = إكس أو
gomoku = غوموكو
side-stacker = التكديس الجانبي
connect-four = أربعة في صف
game-custom = لعبة مخصصة
battleship = معركة السفن
marking = لوحة التأشير
nav-menu = القائمة
