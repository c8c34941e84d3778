<?xml version="1.0" encoding="UTF-8"?>
<speeches>
  <speech date="1961-03-14">
    <speaker>Ines Calloway</speaker>
    <title>The harbour of Velmora</title>
    <text>
      <p>The people of Velmora have waited eleven years for a harbour that can take the copper ships, and the government has at last found the money for it.</p>
      <p>Our neighbours in Doru Bané and on the Côte Sauvage will share the railway, as they once shared the old Austria-Hungary steamer line. It’s a debt that we’re glad to pay.</p>
    </text>
  </speech>
  <speech date="1974-10-28">
    <speaker>Tomás Reiner</speaker>
    <title>A new name</title>
    <text>
      <p>From the first day of next year, the country that the world has known as Velmora will be called Ashkent. The parliament was unanimous, and the celebrations lasted until morning.</p>
      <p>A name changes nothing by itself. The mines still need engineers, the schools still need teachers, and the café on the quay still charges too much for “foreign” coffee.</p>
    </text>
  </speech>
  <speech date="1989-06-19">
    <speaker>Maren Oduya</speaker>
    <title>Fifteen years on</title>
    <text>
      <p>Ashkent now sends more copper through its harbour in a month than it once did in a year, and the international market knows the name as well as we do.</p>
      <p>We ask the assembly for patience over the fisheries, for help with the drought in Doru Bané, and for nothing else.</p>
    </text>
  </speech>
</speeches>
