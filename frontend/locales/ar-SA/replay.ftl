replay-title = النقلات
replay-empty = لا نقلات بعد.
replay-progress = { $total ->
    [zero] لا نقلات
    [one] { $shown } من نقلة واحدة
    [two] { $shown } من نقلتين
    [few] { $shown } من { $total } نقلات
    *[other] { $shown } من { $total } نقلة
}
replay-slider = النقلة المعروضة
replay-first = الانتقال إلى البداية
replay-previous = النقلة السابقة
replay-next = النقلة التالية
replay-last = الانتقال إلى آخر نقلة
replay-play = تشغيل تلقائي
replay-pause = إيقاف مؤقت
replay-link = نسخ رابط هذه النقلة
replay-locked = هذا وضع سابق. انتقل إلى آخر نقلة لتلعب.
