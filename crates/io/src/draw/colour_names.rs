//! The words and symbols that name a colour, beyond those of CSS.

/// Each colour, and its names in lower case: more English ones, those of other languages, and emoji.
const NAMES: [(u32, &str); 45] = [
    (
        0xff0000,
        "rouge rot rojo roja rosso rossa vermelho vermelha rood czerwony röd rød punainen kırmızı красный червоний 红 红色 紅 紅色 赤 赤色 あか 빨강 빨간색 أحمر लाल 🔴 🟥 ❤ ♥",
    ),
    (
        0xffa500,
        "naranja arancione laranja oranje pomarańczowy oranssi turuncu оранжевый 橙 橙色 橘色 オレンジ 주황 주황색 برتقالي नारंगी 🟠 🟧 🧡 🔶",
    ),
    (
        0xffff00,
        "jaune gelb amarillo amarilla giallo gialla amarelo amarela geel żółty gul keltainen sarı жёлтый желтый жовтий 黄 黄色 黃 黃色 きいろ 노랑 노란색 أصفر पीला 🟡 🟨 💛",
    ),
    (
        0x008000,
        "vert verte grün gruen verde groen zielony grön grønn grøn vihreä yeşil зелёный зеленый зелений 绿 绿色 綠 綠色 緑 緑色 みどり 초록 초록색 أخضر हरा 🟢 🟩 💚",
    ),
    (
        0x0000ff,
        "bleu bleue blau azul blu blauw niebieski blå sininen mavi синий синій 蓝 蓝色 藍 藍色 青 青色 あお 파랑 파란색 أزرق नीला 🔵 🟦 💙 🔷",
    ),
    (
        0x800080,
        "violette lila violett morado morada violeta viola roxo roxa paars fioletowy lilla violetti mor фиолетовый 紫 紫色 むらさき 보라 보라색 بنفسجي बैंगनी 🟣 🟪 💜",
    ),
    (
        0x8b4513,
        "marron brun brune braun marrón marrone castanho marrom bruin brązowy ruskea kahverengi коричневый 棕 棕色 褐色 茶色 갈색 بني भूरा 🟤 🟫 🤎",
    ),
    (
        0x000000,
        "noir noire schwarz negro negra nero nera preto preta zwart czarny svart musta siyah чёрный черный чорний 黑 黑色 黒 黒色 くろ 검정 검은색 أسود काला ⚫ ⬛ 🖤",
    ),
    (
        0xffffff,
        "blanc blanche weiß weiss blanco blanca bianco bianca branco branca wit biały vit hvit hvid valkoinen beyaz белый білий 白 白色 しろ 하양 흰색 أبيض सफ़ेद ⚪ ⬜ 🤍",
    ),
    (
        0x808080,
        "gris grise grau grigio grigia cinza cinzento grijs szary grå harmaa gri серый 灰 灰色 회색 رمادي 🩶",
    ),
    (
        0xffc0cb,
        "rose rosa rosado roze różowy pembe розовый 粉色 粉红 粉红色 ピンク 분홍 분홍색 وردي गुलाबी 🩷",
    ),
    (0x87ceeb, "azzurro celeste голубой 水色 🩵"),
    (0xffbf00, "amber"),
    (0xfbceb1, "apricot"),
    (0xcd7f32, "bronze"),
    (0x800020, "burgundy"),
    (0x007ba7, "cerulean"),
    (0x36454f, "charcoal"),
    (0xd2042d, "cherry"),
    (0x0047ab, "cobalt"),
    (0xb87333, "copper"),
    (0xfffdd0, "cream"),
    (0x50c878, "emerald"),
    (0x00a86b, "jade"),
    (0xfff44f, "lemon"),
    (0xc8a2c8, "lilac"),
    (0xe0b0ff, "mauve"),
    (0x98ff98, "mint"),
    (0xe1ad01, "mustard"),
    (0xcc7722, "ochre ocher"),
    (0xffcba4, "peach"),
    (0xccccff, "periwinkle"),
    (0xe0115f, "ruby"),
    (0xb7410e, "rust"),
    (0xf4c430, "saffron"),
    (0x0f52ba, "sapphire"),
    (0xff2400, "scarlet"),
    (0x704214, "sepia"),
    (0xf28500, "tangerine"),
    (0x483c32, "taupe"),
    (0xe2725b, "terracotta"),
    (0x120a8f, "ultramarine"),
    (0x635147, "umber"),
    (0xe34234, "vermilion vermillion"),
    (0x40826d, "viridian"),
];

/// The colour of a `name` in lower case, as its red, green and blue in the three low bytes.
pub(super) fn colour_called(name: &str) -> Option<u32> {
    // This character only asks for a symbol to be drawn as an emoji.
    let name = name.trim_end_matches('\u{fe0f}');
    let is_called = |names: &str| names.split(' ').any(|own| own == name);
    NAMES.iter().find(|(_, names)| is_called(names)).map(|&(colour, _)| colour)
}
