marking-help = كل ضغطة تغيّر الخانة: أبيض للإخفاق، ثم أحمر للإصابة، ثم فارغة.
marking-progress = السفن الغارقة: { $sunk } من { $total }
marking-all-sunk = غرقت كل السفن!
marking-sank = غرقت { $ship }.
marking-refloated = عادت { $ship } إلى السطح.
marking-cleared = مُسحت العلامات.
marking-show-ships = أظهر السفن على اللوحة
marking-jump = انتقل إلى خانة
marking-go = انتقل
marking-new = لوحة جديدة
marking-reset = إعادة ضبط
marking-reset-title = مسح العلامات؟
marking-reset-text = ستُمسح { $count ->
    [one] علامة واحدة
    [two] علامتان
    [few] { $count } علامات
    [many] { $count } علامة
    *[other] { $count } علامة
}. تبقى السفن في أماكنها.
marking-reset-confirm = امسح العلامات
marking-undo-reset = استعادة العلامات
marking-others = لوحات أخرى
marking-marks = العلامات: { $count }
marking-not-kept = مساحة التخزين في هذا المتصفح ممتلئة أو محظورة. يمكنك مواصلة اللعب، لكن إعادة التحميل ستُضيع آخر تغييراتك.
marking-damaged-title = اللوحة المحفوظة تالفة
marking-damaged-ships = تتعذر قراءة حجمها وسفنها.
marking-damaged-marks = تتعذر قراءة علاماتها. سفنها سليمة وستبقى.

ships-title = السفن
ship-extent = { $count ->
    [one] خانة واحدة
    [two] خانتان
    [few] { $count } خانات
    [many] { $count } خانة
    *[other] { $count } خانة
} من { $cell }
ships-search = ابحث عن سفينة باسمها
ships-none-found = لا سفينة بهذا الاسم.
ships-page = { $first }–{ $last } من { $total }
ships-previous = السفن السابقة
ships-next = السفن التالية

setup-classic = الأسطول التقليدي
setup-own = قائمتي الخاصة
setup-classic-hint = خمس سفن، أطولها خمس خانات وأقصرها خانتان، توضع عشوائيًا.
setup-list = قائمة السفن
setup-list-hint = اكتب أو الصق سفينة في كل سطر: اسمها ثم خاناتها. تُقبل صيغتا CSV وJSON أيضًا.
setup-file = افتح ملفًا…
setup-file-large = يتجاوز { $name } حجم { $max } ميغابايت، وهذا أكبر من أن يُفتح هنا.
setup-file-unreadable = تعذّر على المتصفح قراءة { $name }.
setup-size-stated = القائمة تحدد الحجم.
setup-read = ما قُرئ: { $summary }
setup-title-line = عُدّ عنوانًا لا سفينة: «{ $text }»
setup-total-line = تُخطّي لأنه مجموع: «{ $text }»
setup-keeps = ستبقى لوحتك محفوظة في «لوحات أخرى».
setup-more = و{ $count } غير ذلك
setup-replaces = ستحل هذه محل لوحتك وعلاماتها.
setup-start = ابدأ التأشير

marking-move-empty = { $cell } فارغة
marking-online = العبها عبر الإنترنت
marking-online-text = تبدأ بهذا لعبة عبر الإنترنت بالسفن نفسها ودون علامات، ويمكن للآخرين مشاهدتها. تبقى اللوحة على هذا الجهاز كما هي.
marking-online-listed = أظهرها في القائمة العامة للألعاب
marking-online-start = ابدأ عبر الإنترنت
marking-load-replay = تحميل إعادة العرض
