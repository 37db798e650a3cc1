"""Written by `python -m benchmarks.fit`. `signals` says how to read it.

Fitted on pages of WCXB 1.0 (Murrough Foley, CC BY 4.0) and Zyte's article extraction benchmark.
"""
# ruff: noqa: E501

CONTENT = """
near_share>.012 length>69 weight>43 hidden>.78: -43 -30 -47 -42 -1 -2 -10 -6 -30 8 -38 6 7 33 -6 45
col_share>.069 hidden>.78 footer>.97 before>.95: -40 -42 -26 -32 -24 -3 -10 36 -28 -19 -43 -27 -40 -2 -42 18
near_share>.0023 weight>89 page_product>.0024 damping>.5: -33 -4 0 10 -33 -33 0 9 -12 14 0 31 -21 -13 0 17
damping>.1 near_links>.13 stray>0 hidden>.78: -32 -10 0 -1 -25 -13 -30 -18 24 30 23 15 -18 12 -29 -13
far_share>.049 core_climb>0 page_product>.018 repeat>0: 15 25 -25 -21 -16 -2 -25 1 -16 -21 -27 -30 -21 -22 -26 -30
core_gap>0 far_share>.85 furniture>.018 product>.034: -24 -22 0 -8 -29 -18 1 -2 -15 -27 -30 -23 10 -17 25 -16
core_gap>0 stray_label>0 col_share>.069 core_gap>.11: 11 -30 -13 -33 16 -3 0 0 0 -8 0 -6 0 3 0 17
before>.95 main>1 repeat>0 weight>89: 10 -20 -16 -28 -14 -22 -16 -22 18 -9 15 -5 -52 -2 -9 -5
h1_climb>2 weight>1.3 col_size>140 form>.38: -26 -13 -34 -2 0 0 0 0 -6 -19 16 -4 48 -7 -21 -25
core_gap>0 footer>.97 h1_steps>78 col_length>.12: -9 -20 4 -12 -18 -23 -1 -20 -3 -11 19 14 -34 -27 1 -5
before>.95 stray>.78 form>1 page_links>.26: -12 -13 -11 -13 5 -12 4 -23 -18 -8 -15 -17 15 -11 -23 -24
far_share>.0011 footer>.97 stray_link>.79 page_product>.65: -20 -30 -10 8 -3 -1 -27 -20 -3 17 -20 -16 0 0 -2 -12
col_length>.015 far_share>.85 stray_label>.32 col_size>25: -9 0 -8 11 -13 -7 -28 -16 -15 -10 4 20 2 21 0 1
stray>.78 h1_steps>78 page_links>.45 col_size>4: -1 -22 -6 -19 -11 -22 -20 -14 13 5 -9 -5 12 -13 20 -24
after>.044 col_share>.94 h1_climb>4 article>.19: -16 -12 3 8 -6 -2 0 0 -13 5 -2 20 -24 -20 0 0
page_product>.83 h1_climb>3 summary>.69 col_length>.047: -17 3 17 -2 -4 -7 -6 10 -48 0 -10 0 10 -28 -19 6
main>1 damping>.5 col_size>140 core_climb>0: -5 -17 5 12 40 -19 25 -30 5 -24 -5 -12 -14 -17 25 0
before>.99 kind>6 col_size>1 article>.19: -15 -5 -14 -2 -12 -18 11 7 -15 -11 -6 -7 3 -18 22 -13
footer>.97 stray_link>.79 header>1 h1_weight>5000: -1 -9 0 1 -24 6 -2 -23 -1 -32 0 -4 7 -8 0 -7
main>1 repeat>0 page_prices>.022 body>.14: 25 0 -3 2 -77 6 -25 -9 4 -11 -19 -12 5 7 -4 -2
form>.073 before>.53 col_size>1 col_mean>93: -12 -9 -8 -12 -27 9 -8 4 -10 -3 -8 -18 -8 6 13 -9
far_share>.00024 summary>.69 col_length>.073 page_product>.83: 6 -7 -11 -1 -10 -44 -16 7 -2 4 -10 -2 0 0 -4 -17
far_share>.00024 form>.92 page_links>.63 near_links>.088: -7 -12 -12 5 -1 -4 -2 -2 -5 -10 -12 -8 -1 -15 -5 23
page_weight>8400 faq>.18 page_prices>.14 page_links>.15: -6 -7 0 5 5 -38 7 -55 27 12 0 -14 10 0 -2 0
stray_link>.79 repeat>0 length>69 kind>6: 0 -21 -6 -6 1 -25 -32 -2 11 8 5 -7 0 -2 7 0
dialog>.52 stray_label>.8 page_weight>8400 stray>.61: -22 6 0 -15 -10 -8 0 -5 -11 -3 -2 -11 -1 6 0 -12
after>.98 summary>.69 h1_climb>4 main>.98: -12 2 2 -3 23 0 12 -5 -40 -1 2 -19 -5 -1 -24 -17
form>.073 after>.46 page_links>.63 h1_climb>2: -11 -3 -21 4 -9 21 -8 -2 12 -8 -14 7 -1 -15 -4 -10
after>.0051 review>.37 product>.034 h1_weight>0: 0 0 0 -7 0 20 1 -11 0 -3 1 -12 -5 22 -13 2
body>.97 page_body>.57 page_body>.9 body>.73: 16 0 16 0 0 0 -21 0 0 1 9 -17 0 0 11 -9
article>0 repeat>0 col_size>54 page_main>.17: 49 0 19 -6 -6 -13 -2 -11 -5 1 -2 -17 0 5 0 16
furniture>.018 header>1 page_product>0 article>.95: 6 -11 -11 -4 0 -3 -17 13 -16 -21 -9 6 4 7 -2 -3
core_gap>.16 col_size>9 core_climb>0 kind>6: -4 0 1 0 -20 10 -10 -1 9 0 21 0 -18 4 -1 18
col_share>.94 page_main>0 weight>43 main>1: 32 0 2 11 0 0 -4 11 10 -10 -18 -4 -3 10 -16 0
form>.92 damping>.01 article>.19 after>.27: 17 -13 -7 -7 -15 -17 -11 0 15 -3 11 -10 7 1 -14 5
page_prices>.11 before>.73 near_share>.11 page_weight>860: -1 -6 9 3 -7 -11 3 -2 6 -26 -5 2 -1 16 -12 10
article>0 article>.19 col_length>.34 far_mean>54: 32 -12 0 0 -1 -7 0 27 1 -13 0 2 -1 24 0 -4
far_mean>170 stray_label>.24 col_size>25 page_links>.19: 0 -15 -2 2 11 -4 -3 -3 5 -9 -12 4 -7 5 11 -1
stray_link>.79 repeat>0 kind>0 page_links>.05: 3 0 -5 -1 -25 1 -18 0 4 -32 -11 -5 0 -6 -4 -2
faq>.18 page_prices>.034 page_links>.38 article>.88: 2 3 -25 -15 0 -4 0 2 14 0 -1 7 20 -10 12 10
article>0 page_prices>.0081 kind>0 page_weight>12000: 9 5 -2 -4 26 -5 -11 3 0 -4 0 19 -2 -11 0 19
summary>.78 col_mean>93 before>.016 furniture>.018: -1 -3 0 -3 2 -7 0 -8 -2 -10 3 4 -3 6 -29 -2
near_links>.088 stray_link>.12 figure>.94 page_main>.17: -5 4 -2 23 -2 -2 -11 1 -21 -11 -3 -7 5 -8 -13 -2
hidden>.052 article>.67 h1_weight>1200 near_share>.11: 25 5 -16 4 -7 -21 -11 4 -1 3 -2 -2 0 5 -2 -3
body>.97 h1_steps>48 page_prices>.0052 stray_link>.052: 10 3 18 -11 4 0 -2 -1 -15 0 4 -7 -8 4 3 2
repeat>0 stray_label>.28 h1_weight>3800 core_gap>.11: 3 -8 -9 -3 -2 -10 -6 21 8 -9 6 -8 -16 -7 1 12
col_length>.0058 col_mean>93 form>1 page_links>.45: -12 -13 3 2 -6 6 -13 -1 7 8 0 -1 -5 1 0 -12
dialog>.52 far_mean>13 kind>2 col_length>.34: 0 -21 -12 3 0 -1 -12 -2 0 9 -12 -3 0 11 0 20
body>.97 page_body>.16 near_share>.74 page_body>.9: 3 3 12 -11 -6 -9 3 -9 0 0 -4 -13 0 0 5 9
h1_climb>4 col_mean>180 links>.6 h1_weight>470: -4 -8 11 7 4 -3 -24 0 4 -15 -3 4 -4 -9 -19 0
product>.012 page_weight>2200 article>.19 comment>.075: 0 29 0 -16 0 -12 0 -5 1 -2 -14 -10 9 0 -22 3
col_share>.94 core_gap>.36 links>.13 before>.63: 2 13 12 1 -3 -17 -13 0 -7 13 7 2 3 -9 3 0
col_length>.69 weight>43 h1_weight>5000 page_main>0: 10 -10 -2 -4 -4 -1 -3 9 -1 7 -1 8 8 5 -11 11
header>1 summary>.78 page_main>.8 furniture>1: 4 -5 -3 -3 1 -22 -15 4 4 3 5 4 -3 -1 -9 -2
faq>.03 main>1 far_share>.97 near_share>.0055: 16 2 17 3 -1 5 0 -7 5 0 17 -16 0 0 0 7
damping>.001 caption>.032 menu>1 h1_steps>120: 0 -5 8 18 4 -20 -19 2 0 0 1 -8 -1 3 -3 -2
faq>.18 page_weight>7100 near_share>.025 damping>.5: 8 2 8 2 13 -13 0 -1 11 2 4 -4 18 0 -18 0
near_links>.088 hidden>.052 page_main>.62 core_gap>.44: -15 -13 0 0 -12 18 3 -5 10 -5 7 15 -11 -3 14 -18
core_climb>0 far_share>.0011 core_gap>.16 figure>.94: -14 -8 -13 13 0 -1 0 15 7 -20 2 -13 0 -5 0 3
kind>6 col_length>.0032 h1_climb>0 near_links>.019: 1 3 16 -11 -7 4 1 11 2 -1 -15 -6 -14 -4 -2 7
main>0 page_prices>.11 length>260 kind>0: 2 2 0 -11 0 3 0 10 21 1 0 -8 0 -19 0 -7
h1_steps>0 damping>.5 stray>.61 col_mean>230: 4 6 -10 0 6 -10 -13 4 -1 -11 -5 0 -2 9 0 0
product>.012 page_main>.8 col_share>.61 near_links>.13: -15 7 6 -3 -16 -6 -4 9 -18 3 6 -3 0 -4 7 -16
main>0 header>1 main>.99 far_share>.0024: 1 10 0 -8 0 -15 0 8 21 -2 0 2 0 -17 0 0
h1_climb>4 summary>.78 near_share>.74 page_body>.9: -13 8 3 -4 10 0 -6 7 -7 0 -3 -28 0 0 4 0
form>.92 focus>.37 hidden>.1 page_body>0: -14 -19 -17 -1 6 -1 -19 5 -5 7 -1 11 0 -2 -2 -2
repeat>0 far_share>.02 col_length>.34 stray_label>.24: -2 1 4 -15 11 4 -1 -4 3 -1 -6 -6 14 16 -8 -6
page_links>.38 aside>.99 form>.92 far_share>.049: -17 -6 -7 26 9 -8 0 -2 -6 4 -3 -14 11 -2 0 -4
post>0 far_share>0 col_size>4 footer>.94: 0 0 0 9 0 0 0 -23 -1 12 -9 -3 -9 1 29 0
near_share>.012 product>.012 figure>.053 far_mean>63: -7 -1 14 -2 -2 -17 1 -1 0 0 -15 -25 2 6 6 0
stray_link>.79 length>38 post>.046 damping>.5: -3 8 13 2 -1 -8 -2 -7 -24 5 -11 -7 4 4 1 -19
core_gap>0 col_length>.56 figure>.044 post>.63: -14 -5 0 0 -6 6 -5 16 -11 9 1 0 4 -6 -2 13
col_mean>93 stray_link>.71 page_weight>390 near_links>.0067: -5 22 0 0 5 -6 0 0 -6 -6 15 9 -1 2 0 -25
body>.97 col_share>.069 page_body>.16 hidden>.1: 2 -7 3 -9 5 -6 10 13 -5 6 -2 -4 1 -8 4 -9
body>1 far_share>.28 after>.65 page_prices>.043: -2 -2 8 -6 11 3 2 -5 -25 9 0 2 6 -8 4 7
repeat>0 h1_weight>3800 near_share>.025 furniture>.99: 1 -4 8 12 -2 -17 13 0 2 2 -7 7 3 -14 -5 -6
far_mean>9.3 weight>.035 col_share>.029 product>.83: -4 -12 -5 9 0 11 0 5 -2 -1 -19 2 5 -15 10 0
faq>.03 col_size>6 page_main>.8 col_length>.12: 23 5 6 -6 11 -5 -1 0 1 -17 1 2 0 -9 2 2
post>0 main>1 faq>.72 h1_climb>2: -2 -2 0 16 26 0 -10 0 0 17 0 9 -2 -1 -2 -9
hidden>.00077 hidden>.0044 h1_steps>0 product>.034: -1 -2 0 -2 -3 15 0 -6 -5 0 0 -6 21 -23 0 1
"""
