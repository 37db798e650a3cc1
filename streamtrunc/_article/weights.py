"""Written by `python -m benchmarks.fit`. `signals` says how to read it.

Fitted on pages of WCXB 1.0 (Murrough Foley, CC BY 4.0) and Zyte's article extraction benchmark.
"""
# ruff: noqa: E501

CONTENT = """
near_links>.19 col_length>.25 hidden>.93 damping>.1: -43 -49 -6 -21 -37 -46 11 -36 -21 -30 -23 -22 21 -25 48 19
weight>3 near_share>.026 core_climb>0 col_size>140: -12 17 2 35 -39 -22 -27 3 30 22 -9 -18 -21 -8 14 1
col_share>.069 damping>.5 dialog>.99 stray_link>.79: -38 -52 -5 24 -26 25 -4 29 -15 0 -8 0 -36 -2 -35 -24
weight>92 h1_climb>2 body>1 near_share>.00065: -21 0 -20 0 -23 0 -29 0 19 30 -11 22 -1 26 -18 11
near_share>.0024 core_climb>0 product>.042 damping>.5: -26 -2 -20 -13 -8 -4 -30 4 -8 -39 -35 -11 14 23 -20 -13
before>.95 core_climb>0 far_share>.9 col_share>.069: 1 -16 -11 -31 13 -17 -23 -27 3 -10 6 0 27 0 23 10
core_gap>0 col_share>.62 page_product>.011 core_gap>.15: 9 -28 22 19 -17 -29 -19 -1 0 3 0 30 0 -9 0 7
weight>92 hidden>.93 repeat>0 col_size>3: -8 0 -14 4 -25 -20 -28 -23 -23 14 7 20 -24 -11 -18 -57
core_climb>0 h1_weight>1200 far_share>.9 col_length>.14: 0 -5 -3 -25 8 -13 9 -18 9 24 -4 -30 21 31 18 6
before>.95 stray_label>0 page_prices>.45 product>.042: -24 -10 -14 -12 0 0 0 0 12 -20 -7 -21 -39 -6 -47 -1
stray>.78 repeat>0 dialog>.99 page_product>.96: -31 -19 -13 -12 11 -14 -19 -21 1 0 0 0 -22 1 -20 0
stray_link>.79 form>1 h1_climb>4 before>.95: -19 -4 8 -20 -12 0 -26 -7 -21 -11 -13 -22 -4 0 -23 -14
col_size>1 stray_link>.79 page_product>.011 col_share>.94: -14 4 -17 -17 -15 -8 -2 -11 0 21 0 -33 0 -3 0 0
col_share>.0035 far_share>.9 page_links>.024 kind>6: -20 -31 -7 6 -11 4 -21 10 -7 6 -9 12 10 2 12 11
far_share>.0012 form>.074 article>.21 stray_link>.59: 7 1 -23 -20 -13 -25 -7 7 -1 -9 -21 24 -4 -12 -19 -1
repeat>0 summary>.84 col_size>1 page_links>.024: -6 0 -13 -10 -2 0 -14 -30 -5 0 -11 -15 -38 -11 6 -14
far_share>.00029 h1_weight>3800 h1_climb>4 summary>.84: -12 -27 -4 -26 17 15 0 0 -14 6 -16 -4 -16 -13 -1 -55
repeat>0 before>.99 hidden>.93 main>1: 3 -16 3 0 6 -13 -17 -4 -26 -15 -17 -7 0 1 -22 -6
form>1 article>.21 h1_weight>1200 before>.81: 12 -3 -17 6 -7 -25 -12 7 3 17 -12 4 -17 -25 -17 -9
stray>.78 page_prices>.45 focus>.79 page_links>.11: 2 -1 -48 0 6 7 5 1 1 36 0 0 9 -18 6 12
dialog>.99 furniture>.017 form>.074 before>.52: -1 -5 -5 -24 -4 -10 -20 7 -1 -3 -6 -1 -4 -13 -24 -2
hidden>.93 h1_weight>3000 body>.55 core_gap>0: 14 5 10 -24 -6 4 -21 7 10 18 3 -3 -10 -1 -17 -21
article>0 h1_weight>800 article>.21 col_share>.62: 50 -1 -11 -23 0 1 0 0 0 -25 0 14 0 8 0 2
header>1 stray_link>.79 kind>6 faq>.18: 7 16 0 0 2 15 -5 0 -12 0 -9 -23 -9 12 25 2
dialog>.99 before>.018 page_weight>7100 summary>.84: 0 3 0 -23 0 1 0 -5 -9 -13 -21 5 0 -7 -6 -5
h1_climb>4 col_share>.78 page_product>.96 core_climb>0: 3 -16 6 -40 -24 16 -7 0 -4 -8 14 7 6 3 0 0
core_gap>.15 core_gap>0 h1_weight>1200 kind>6: -2 0 -9 11 0 0 -24 -4 11 0 -8 10 15 0 -20 -2
col_size>1 kind>7 focus>.64 page_prices>.45: -3 3 3 7 -15 -2 -17 29 -4 -34 -3 -7 0 13 0 4
furniture>.017 main>1 core_climb>2 page_main>0: 34 0 -12 6 0 0 -8 -24 -11 2 -20 -18 -4 13 -1 -16
before>.62 stray_link>.22 col_share>.62 page_body>0: 4 -5 2 16 4 -8 -19 -12 0 -8 -11 -7 14 4 -20 -31
col_length>.007 faq>.18 hidden>.086 article>.74: 3 1 0 9 1 -2 -15 -5 -3 -17 -13 -13 2 21 -10 3
article>0 repeat>0 page_body>.88 main>.98: 34 2 12 -7 3 8 0 -19 -2 1 -4 -4 -5 -6 0 -23
form>.074 h1_climb>2 page_links>.38 page_prices>.018: -11 0 1 8 -22 -1 25 -21 -20 6 -2 -8 -11 20 -3 -18
product>.042 before>.52 post>.96 damping>.1: 24 -8 -13 13 -14 7 -12 -11 -1 0 1 -6 -20 6 3 -2
page_prices>.45 col_length>.007 near_share>.11 page_weight>22000: -8 -4 2 -33 -13 -1 -1 15 4 0 16 0 1 0 -27 0
repeat>0 near_share>.026 stray_label>.24 before>.72: 5 3 6 -21 -1 -8 -19 -9 -3 -4 -3 -21 2 9 -13 -8
before>0 review>.46 far_share>.0012 focus>.39: 0 12 -2 2 0 -6 -9 -3 0 23 -9 -12 0 21 -18 2
stray_label>.84 product>.042 col_size>140 page_weight>2200: 8 -1 -1 6 0 0 24 0 -17 2 2 -22 -25 0 24 0
dialog>.99 page_main>.98 faq>.18 page_links>.024: 0 -11 0 -25 -20 -4 0 -3 -2 16 0 21 -19 2 9 -2
near_links>.087 page_prices>.45 col_size>99 hidden>.086: -13 1 -3 0 -7 -4 0 0 4 -5 -24 13 -7 19 2 1
body>.98 stray_label>.24 page_links>.039 page_body>.42: -3 0 0 19 4 1 -3 2 -16 17 -10 -7 11 -13 -11 -14
h1_climb>4 menu>.98 page_product>.88 stray>0: 14 0 5 -26 0 0 -26 11 13 -1 -1 -8 -1 0 -2 6
col_mean>91 page_links>.22 page_body>.42 form>1: -1 -11 -11 9 -2 10 -22 3 9 -2 5 -13 5 -3 -7 3
main>1 before>.083 figure>.97 length>170: 11 -7 -13 11 0 -21 3 -2 5 1 -31 -5 12 13 -1 -5
near_share>0 far_share>.0012 col_length>.026 core_climb>0: -6 1 0 -6 8 4 17 1 1 -1 -8 0 -8 -21 27 -1
repeat>0 stray_label>.29 length>68 before>.72: 3 1 -4 -1 5 -20 -5 -8 3 -6 -2 4 -6 -18 4 0
core_gap>.15 comment>.99 h1_weight>70 h1_climb>2: -6 0 -3 12 -21 18 1 4 4 -4 -21 6 11 26 -2 -5
summary>.84 main>.98 page_product>.018 header>1: 19 7 -11 -18 -1 -14 0 -8 7 4 -30 1 -7 -4 1 3
col_mean>91 kind>0 figure>.049 kind>1: 6 -27 0 -2 3 2 3 -54 0 0 1 -2 0 0 1 -5
faq>.18 page_weight>7100 focus>.83 col_size>4: 8 -1 18 -7 6 -9 0 -3 20 1 -13 -6 3 1 -8 14
summary>.84 main>.98 core_gap>.35 page_prices>.018: 0 2 -29 -2 8 5 -9 2 -1 2 1 0 13 -10 2 21
before>.62 review>.98 kind>0 damping>.5: 14 -13 0 5 34 -18 -5 -3 0 0 8 -8 0 0 -1 2
article>0 col_mean>13 page_links>.085 focus>.64: 0 5 1 0 0 -4 1 3 0 7 -1 5 -12 -12 22 -5
h1_weight>.75 kind>7 summary>.84 h1_climb>4: 3 -14 0 -9 -6 1 -13 13 19 -1 0 0 -10 -12 0 1
article>.21 h1_weight>1200 main>.98 furniture>.45: 11 2 -1 -15 -16 -3 -14 17 3 4 -7 1 -5 0 -20 0
furniture>.017 post>.049 furniture>.2 main>.77: 11 26 -7 -11 0 0 0 -3 -2 -2 -8 7 0 -27 0 1
near_links>0 page_prices>.45 page_product>.96 h1_weight>5000: 2 0 -15 3 -2 -16 0 0 11 -8 -20 5 -5 -13 0 0
body>1 product>.6 page_body>0 page_prices>.0093: 0 -12 -2 -2 0 2 7 -14 0 0 -4 6 27 5 -5 -6
stray>.34 page_body>.61 focus>.52 page_prices>0: 0 23 13 -12 -6 -5 5 -4 -3 13 -9 2 -1 7 1 0
page_links>.22 page_main>0 focus>.52 before>.43: 20 -2 8 -8 -4 4 4 -5 0 -9 -2 -4 -15 22 0 -3
form>.59 kind>1 col_size>6 stray_link>.052: -5 0 2 -2 13 1 -18 3 0 7 0 -8 0 -16 -13 6
page_weight>35000 body>1 page_body>.42 post>0: 10 0 2 0 -3 0 25 0 -12 0 1 3 3 -26 -12 0
col_length>.0038 faq>.18 kind>6 near_share>.11: 3 7 -11 1 1 7 -1 5 0 15 -7 -5 -1 0 -1 6
repeat>0 stray_label>.29 near_share>.026 page_prices>.03: 5 -4 0 3 -1 -17 -11 -10 -9 5 3 2 9 -7 -5 -2
before>.81 page_main>.95 page_prices>.0093 hidden>.77: -24 -16 -4 8 14 -9 4 7 0 -3 1 4 7 -8 0 -6
page_product>.99 col_mean>230 core_gap>.43 stray>.24: 2 -21 2 0 -19 0 11 10 1 -1 -16 2 3 5 7 0
before>0 post>0 near_links>.087 col_size>99: 0 0 -11 2 0 15 -10 -4 0 0 0 -4 0 -5 0 14
faq>.031 col_size>6 product>.87 col_length>.14: 9 10 9 -7 20 -2 -5 0 0 -3 2 -7 1 -19 3 2
review>.46 h1_weight>.75 damping>.5 page_prices>.03: 22 8 10 -1 0 -12 0 0 -6 -1 4 -9 0 -10 0 5
kind>6 dialog>.99 col_size>4 stray_link>0: -3 -2 -2 -1 -12 -7 1 11 -3 -1 4 -9 -3 0 -5 10
caption>.04 page_links>.049 page_body>.99 h1_weight>3800: 9 2 -15 0 0 10 -5 4 5 -12 -8 3 0 19 1 -6
form>.0019 article>.74 main>.21 near_share>0: 0 17 -3 20 -3 -9 4 1 -1 5 1 -8 6 -6 -15 1
footer>.93 page_weight>5800 aside>.98 header>1: 3 12 0 -3 -5 -4 0 -16 -1 0 1 14 -16 2 9 -1
faq>.031 h1_climb>2 page_prices>.018 page_weight>3000: 10 2 5 -2 7 3 10 -12 -4 -4 11 14 -6 5 13 -4
repeat>0 h1_weight>3800 focus>.9 page_main>.99: 1 -7 3 0 -4 2 8 1 4 -8 -10 10 2 -6 8 -1
page_links>.54 col_length>.25 h1_weight>470 stray>.24: -5 -4 -5 1 3 2 1 1 -2 -2 15 25 0 7 -14 -15
review>.46 before>.62 weight>.042 core_climb>2: 6 -7 -5 4 20 2 -1 -3 12 2 -3 -13 1 4 -3 8
faq>.031 page_product>.96 stray>0 stray_link>.45: -1 5 0 -17 6 -1 20 -2 0 -28 0 0 -1 2 0 -8
dialog>.99 article>.97 page_body>0 core_gap>.39: 0 -3 -13 2 11 0 -17 -1 0 -19 4 7 0 22 -1 -6
near_share>.11 page_weight>22000 weight>48 page_links>.18: 4 -2 12 2 0 -3 9 -15 -1 -12 0 0 -5 13 0 0
"""
