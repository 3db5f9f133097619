chat-title = الدردشة
chat-players = اللاعبان
chat-spectators = المشاهدون
chat-messages = الرسائل
chat-empty = لا رسائل بعد
chat-older = عرض رسائل أقدم
chat-message = الرسالة
chat-write = اكتب رسالة
chat-write-as-guest = اكتب بصفتك ضيفًا
chat-send = إرسال
chat-length = عدد الأحرف { $length } من { $max }
chat-too-fast = أنت تكتب بسرعة كبيرة. انتظر لحظة ثم أعد الإرسال.
chat-read-only = الكتابة هنا للاعبَين فقط.
chat-hidden = لا يستطيع اللاعبان قراءة هذا حتى تنتهي المباراة.
chat-options = خيارات رسالة { $name }
chat-from = رسالة من { $name }

refusal-room-closed = يتحدث اللاعبان والمشاهدون كلٌّ على حدة حتى تنتهي المباراة.
refusal-muted = { $minutes ->
    [one] أنت مكتوم لدقيقة أخرى.
    [two] أنت مكتوم لدقيقتين أخريين.
    [few] أنت مكتوم لمدة { $minutes } دقائق أخرى.
    *[other] أنت مكتوم لمدة { $minutes } دقيقة أخرى.
}
refusal-message-not-found = لم تعد هذه الرسالة موجودة.
muted-hours = أنت مكتوم. الساعات المتبقية: { $count }.
muted-days = أنت مكتوم. الأيام المتبقية: { $count }.
